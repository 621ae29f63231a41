// The whole observer: against the oracle, and on bad input.
#include "popout/observer.hpp"

#include "popout/detail/xtensor.hpp"
#include "popout/experiment/saved_observer.hpp"
#include "support/checks.hpp"
#include "support/inputs.hpp"

namespace observer_test {

using namespace popout;
using namespace support;

TEST_CASE_TEMPLATE("a run of trials agrees with the oracle", T, float, double) {
    constexpr double tolerance = sizeof(T) == sizeof(float) ? 1e-4 : 1e-10;
    Random random(1);
    Observer<T> observer;
    oracle::Model model(8);
    WorstError worst;
    for (int trial = 0; trial < 200; ++trial) {
        const Display display = random_display({}, 1 + random.below(64), random.below(5), random);
        const oracle::Table table = oracle::activations(display);
        const Outcome outcome = observer.observe(display);
        double clearly_ahead = 0;
        double perhaps_ahead = 0;
        for (std::size_t i = 0; i < table.size(); ++i) {
            worst.add(observer.saliency()[i], model.saliency(table[i]));
            const double lead = model.saliency(table[i]) - model.saliency(table[0]);
            clearly_ahead += lead > 2 * tolerance ? 1 : 0;
            perhaps_ahead += i > 0 && lead > -2 * tolerance ? 1 : 0;
        }
        REQUIRE(outcome.rank >= 1 + clearly_ahead);
        REQUIRE(outcome.rank <= 1 + perhaps_ahead);
        REQUIRE(outcome.rt == 400 + 25 * outcome.rank);
        model.learn(table, display.targets());
    }
    CHECK(worst.value < tolerance);
}

TEST_CASE("parts may come in any order, and supplied activations need no front end") {
    Observer observer(RankResponse{.item_time = 10, .base_time = 0}, Priors{.mu = 5, .nu = 2},
                      SwitchingUpdater{0.5}, SuppliedActivations{2});
    const xt::xtensor<double, 2> activations{{0, 0.25}, {0.5, 0.5}, {1, 1}, {0.75, 0.5}};
    CHECK(observer.observe(activations, {1, 3}) == Outcome{true, true, 2, 20, 2});
    CHECK(observer.statistics().belief(Role::target, 0) == Beta<>{5 + 1.25 / 2, 2 + 0.75 / 2});
    CHECK_REFUSES("no front end", observer.observe(Display()));
}

TEST_CASE("bad parameters are refused with their value and range") {
    CHECK_REFUSES("mu is 1, but must be in (1, 1e+12]", Observer(Priors{.mu = 1}));
    CHECK_REFUSES("nu is -3, but must be in (1, 1e+12]", Observer(Priors{.nu = -3}));
    CHECK_REFUSES("lambda is -0.1, but must be in [0, 1]", Observer(SwitchingUpdater{-0.1}));
    CHECK_REFUSES("lambda is nan, but must be in [0, 1]", Observer(SwitchingUpdater{not_a_number}));
    CHECK_REFUSES("item_time is -1, but must be in [0, ", Observer(RankResponse{.item_time = -1}));
}

TEST_CASE("a bad trial is refused, and leaves the observer unchanged") {
    Observer<> observer;
    Random random(2);
    observer.observe(random_display({}, 9, 3, random));
    const std::string before = save_observer(observer);
    const auto last_saliency = observer.saliency().array();

    auto values = xt::xtensor<float, 2>::from_shape({3, 8});
    values.fill(0.5);
    CHECK_REFUSES("index is 3, but must be below the 3 items", observer.observe(values, {3}));
    CHECK_REFUSES("indices must ascend", observer.observe(values, {1, 1}));
    for (const float bad : {1.5F, -0.25F, std::nanf(""), HUGE_VALF}) {
        values(2, 5) = bad;
        CHECK_REFUSES(text("item 2 in channel 5 is ", bad, ", but must be in [0, 1]"),
                      observer.observe(values, {0}));
    }
    CHECK_REFUSES("2 channels, but must have the 8",
                  observer.observe(xt::xtensor<float, 2>{{0, 1}}, {0}));
    CHECK_REFUSES("1 dimensions, but must have 2",
                  observer.observe(xt::xtensor<float, 1>{0, 1}, {0}));
    Display crowded({.free = true});
    crowded.add({}, {1, 1}, Role::target);
    crowded.add({}, {1, 1});
    CHECK_REFUSES("two items", observer.observe(crowded));
    const FeatureMaps<> lone(xt::xtensor<float, 2>{{0, 0, 0, 0, 1, 0, 0, 0}});
    CHECK_REFUSES("index is 5", observer.score(lone, std::array<std::size_t, 1>{5}, nullptr));
    CHECK_REFUSES("display has 2 items, but the maps have 1", observer.learn(lone, {}, &crowded));

    CHECK(save_observer(observer) == before);
    CHECK(observer.saliency().array() == last_saliency);
    const Display next = random_display({}, 9, 3, random);
    CHECK(observer.observe(next) == load_observer(before, Observer<>()).observe(next));
}

struct SinkingUpdater {
    template <class V>
    [[nodiscard]] Beta<V> update(const Beta<V>& belief, const Beta<V>& /*prior*/,
                                 const Evidence<V>& /*evidence*/) const {
        return {belief.alpha - 9.0, belief.beta};
    }
};

struct LoudContrast {
    std::size_t radius = 1;

    [[nodiscard]] static auto difference(const auto& own, const auto& other) { return own - other; }
    [[nodiscard]] static auto activation(const auto& own, const auto& /*surround*/) {
        return own + own;
    }
};

TEST_CASE("what a user's policy returns on registers is checked") {
    Display display;
    display.add({}, {0, 0});
    BetaStatistics statistics;
    CHECK_REFUSES("alpha is 1", statistics.learn(FeatureFrontEnd()(display), {}, SinkingUpdater{}));
    CHECK(statistics.belief(Role::target, 0) == Beta<>{25, 10});
    CHECK_REFUSES("activation of item 0 in channel 0 is 2",
                  FeatureFrontEnd(GuidedSearchTuning{}, LoudContrast{})(display));
}

}  // namespace observer_test
