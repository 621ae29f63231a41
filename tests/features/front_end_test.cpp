// The front end against the oracle.
#include "popout/features/front_end.hpp"

#include "popout/detail/xtensor.hpp"
#include "popout/features/circular_tuning.hpp"
#include "popout/features/table_tuning.hpp"
#include "support/checks.hpp"
#include "support/inputs.hpp"

namespace front_end_test {

using namespace popout;
using namespace support;

template <class T>
constexpr double tolerance = sizeof(T) == sizeof(float) ? 2e-5 : 1e-12;

/// Calls visit(display) for every shape of display that the front end treats differently.
void each_display(const std::function<void(const Display&)>& visit) {
    Random random(1);
    for (const Grid grid :
         {Grid{6, 6}, Grid{8, 8}, Grid{13, 3}, Grid{32, 32}, Grid{8, 8, true}, Grid{40, 9, true}}) {
        for (const std::size_t kinds : {1U, 3U, 6U, 7U, 0U}) {
            const std::size_t most = std::min<std::size_t>(grid.cells(), 200);
            for (const std::size_t items :
                 {most, std::size_t{0}, 1 + random.below(most), std::size_t{1}}) {
                visit(random_display(grid, items, kinds, random));
            }
        }
    }
}

/// One front end and one set of maps serve all displays, so that stale state would show.
template <class Front>
double worst_error(Front front_end, const oracle::Tuning& tuning, const oracle::Contrast& contrast,
                   double radius = 2) {
    FeatureMaps<typename Front::Scalar> maps;
    WorstError worst;
    each_display([&](const Display& display) {
        front_end.extract(display, maps);
        const oracle::Table expected = oracle::activations(display, tuning, contrast, radius);
        REQUIRE(maps.items() == display.size());
        REQUIRE(maps.channels() == tuning({}).size());
        for (std::size_t i = 0; i < maps.items(); ++i) {
            for (std::size_t c = 0; c < maps.channels(); ++c) {
                worst.add(maps(i, c), expected[i][c]);
                if (!unit_interval.contains(maps(i, c))) FAIL("an activation is ", maps(i, c));
            }
        }
    });
    return worst.value;
}

TEST_CASE_TEMPLATE("the default front end agrees with the oracle", T, float, double) {
    using Front = FeatureFrontEnd<GuidedSearchTuning, LocalContrast, T>;
    CHECK(worst_error(Front(), oracle::categorical(0.25), oracle::local()) < tolerance<T>);
    CHECK(worst_error(Front({.with_size = true}, {.radius = 3, .background = 2, .threshold = 0.3}),
                      oracle::categorical(0.25, true), oracle::local(2, 0.3), 3) < tolerance<T>);
}

TEST_CASE_TEMPLATE("the excess front end agrees with the oracle", T, float, double) {
    CHECK(worst_error(ExcessFrontEnd<T>(), oracle::categorical(1), oracle::excess) < tolerance<T>);
}

TEST_CASE("displays with more pairs than one list holds agree with the oracle") {
    Random random(6);
    for (const auto& [grid, radius] :
         {std::pair{Grid{25, 24}, 2U}, {Grid{25, 24, true}, 2U}, {Grid{25, 24}, 32U}}) {
        const Display display = random_display(grid, 590, 0, random);
        const auto maps =
            FeatureFrontEnd(GuidedSearchTuning{}, LocalContrast{.radius = radius})(display);
        const oracle::Table expected =
            oracle::activations(display, oracle::categorical(0.25), oracle::local(), radius);
        WorstError worst;
        for (std::size_t i = 0; i < maps.items(); ++i) {
            for (std::size_t c = 0; c < maps.channels(); ++c) worst.add(maps(i, c), expected[i][c]);
        }
        CHECK(worst.value < tolerance<float>);
    }
}

TEST_CASE("circular tuning agrees with the oracle at any channel count") {
    using Front = FeatureFrontEnd<CircularTuning>;
    for (const auto& [orientations, hues] : {std::pair{3U, 0U}, {16U, 16U}, {180U, 90U}}) {
        const auto tuning =
            oracle::circular(static_cast<int>(orientations), static_cast<int>(hues), 12, 35);
        CHECK(worst_error(Front({orientations, hues, 12, 35}), tuning, oracle::local()) <
              tolerance<float>);
    }
}

TEST_CASE("a table of responses, without contrast, gives its rows") {
    const xt::xtensor<double, 2> table{{0, 0.25, 1}, {0.5, 0.75, 0}};
    FeatureFrontEnd front_end(TableTuning{table}, NoContrast{});
    Display display;
    display.add({.identity = 1}, {0, 0});
    display.add({.identity = 0}, {1, 0});
    CHECK(front_end(display).array() == xt::xtensor<float, 2>{{0.5, 0.75, 0}, {0, 0.25, 1}});
    display.add({.identity = 2}, {2, 0});
    CHECK_REFUSES("identity is 2, but must be in [0, 1]", front_end(display));
}

TEST_CASE("orientation channels are exactly 0 at multiples of 45 degrees") {
    FeatureFrontEnd front_end;
    for (int step = -8; step <= 8; ++step) {
        Display display;
        display.add({.orientation = 45.0 * step}, {0, 0});
        const FeatureMaps<float> maps = front_end(display);
        // Turning clockwise passes steep, right, shallow and left.
        const std::size_t active =
            std::array{0U, 3U, 1U, 2U}[static_cast<std::size_t>(step + 8) % 4];
        for (std::size_t c = 0; c < 4; ++c) CHECK(maps(0, c) == (c == active ? 1 : 0));
    }
}

TEST_CASE("items at one free position are refused") {
    Display display({.free = true});
    display.add({}, {1.25, 2});
    display.add({}, {1.25, 2});
    CHECK_REFUSES("two items are at x = 1.25, y = 2", FeatureFrontEnd()(display));
}

TEST_CASE("a front end's parameters are refused by name") {
    const GuidedSearchTuning tuning;
    CHECK_REFUSES("radius is 33, but must be in [0, 32]",
                  FeatureFrontEnd(tuning, LocalContrast{.radius = 33}));
    CHECK_REFUSES("background is -1", FeatureFrontEnd(tuning, LocalContrast{.background = -1}));
    CHECK_REFUSES("channels is 0", FeatureFrontEnd(CircularTuning{0, 0}));
    CHECK_REFUSES("channels is 5000", FeatureFrontEnd(CircularTuning{2500, 2500}));
}

TEST_CASE("maps take an xtensor expression, or a span, and give it back") {
    const xt::xtensor<double, 2> values{{0, 0.5, 1}, {1.5, 2, 0.25}};
    FeatureMaps<double> maps(values / 2);
    CHECK(maps.array() == values / 2);
    maps.assign(std::vector{0.0, 0.25, 0.5, 1.0}, 2);
    CHECK(maps.array() == xt::xtensor<double, 2>{{0, 0.25}, {0.5, 1}});
    CHECK_REFUSES("3 activations do not divide into items of 2",
                  maps.assign(std::vector(3, 0.0), 2));
}

TEST_CASE("maps read arrays of any shape and layout") {
    Random random(4);
    FeatureMaps<float> maps;
    for (const std::size_t items : {5U, 0U, 1U, 2U, 19U}) {
        for (const std::size_t channels : {1U, 3U, 8U, 10U, 21U}) {
            auto rows = xt::xtensor<float, 2>::from_shape({items, channels});
            for (float& value : rows) value = static_cast<float>(random.uniform());
            maps.assign(rows);
            CHECK(maps.array() == rows);
            maps.assign(xt::xtensor<float, 2, xt::layout_type::column_major>(rows));
            CHECK(maps.array() == rows);
        }
    }
}

}  // namespace front_end_test
