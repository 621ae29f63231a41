// Equations 2 and 3, ranks and the dense kernel.
#include "popout/saliency/ranker.hpp"

#include "popout/features/front_end.hpp"
#include "popout/saliency/search_order.hpp"
#include "support/checks.hpp"
#include "support/inputs.hpp"

namespace ranker_test {

using namespace popout;
using namespace support;

/// The same random beliefs for the library and the oracle, with counts from 1.5 to `largest`.
struct Beliefs {
    Beliefs(std::size_t channels, double largest, Random& random)
        : statistics(channels), model(channels) {
        const auto count = [&] { return 1.5 * std::pow(largest / 1.5, random.uniform()); };
        for (std::size_t c = 0; c < channels; ++c) {
            for (const int t : {0, 1}) {
                const auto [alpha, beta] = model.beliefs[t][c] = {count(), count()};
                statistics.set_belief(static_cast<Role>(t), c, {alpha, beta});
                scale += (alpha + beta) * (1 / (alpha - 1) + 1 / (beta - 1));
            }
        }
    }

    BetaStatistics statistics;
    oracle::Model model;
    double scale = 0;  // A bound on the terms of a saliency, to which rounding is proportional.
};

template <class T>
constexpr double rounding = 8 * std::numeric_limits<T>::epsilon();

TEST_CASE_TEMPLATE("saliency is equation 3, or equation 2", T, float, double) {
    Random random(1);
    SaliencyRanker<ExpectedGains, T> expected;
    SaliencyRanker<PlugInGains, T> plug_in;
    WorstError worst;
    for (const std::size_t channels : {270U, 3U, 8U, 10U, 32U, 1U}) {
        for (const std::size_t items : {65U, 1U, 7U, 8U, 9U, 31U}) {
            const Beliefs beliefs(channels, 300, random);
            const oracle::Table table = random_table(items, channels, random);
            const Saliency<T>& third = expected.score(maps_of<T>(table), beliefs.statistics);
            const Saliency<T>& second = plug_in.score(maps_of<T>(table), beliefs.statistics);
            REQUIRE(third.size() == items);
            for (std::size_t i = 0; i < items; ++i) {
                worst.add(third[i], beliefs.model.saliency(table[i]), beliefs.scale);
                worst.add(second[i], beliefs.model.saliency(table[i], true), beliefs.scale);
                REQUIRE(third.rank(i) == oracle::rank(third.values(), i));
            }
        }
    }
    CHECK(worst.value < rounding<T>);
}

TEST_CASE("equation 3 is the integral of equation 2 over the beliefs") {
    Random random(2);
    SaliencyRanker<ExpectedGains, double> ranker;
    for (int round = 0; round < 20; ++round) {
        const Beliefs beliefs(1, 200, random);
        const double f = random.uniform();
        const auto term = [&](int t) {
            return oracle::expectation(beliefs.model.beliefs[t][0],
                                       [f](double rho) { return oracle::surprise(f, rho); });
        };
        CHECK(ranker.score(maps_of<double>({{f}}), beliefs.statistics)[0] ==
              within(1e-6 * beliefs.scale, term(0) - term(1)));
    }
}

TEST_CASE("float saliency stays accurate when counts are huge and a channel never fires") {
    BetaStatistics statistics(2);
    statistics.set_belief(Role::distractor, 0, {10, 3e10});
    statistics.set_belief(Role::target, 0, {25, 1e9});
    statistics.set_belief(Role::distractor, 1, {1e10, 2e10});
    statistics.set_belief(Role::target, 1, {1e9, 10});
    const double expected = oracle::surprise(1, 1.0 / 3);
    CHECK(SaliencyRanker().score(maps_of({{0, 1}}), statistics)[0] == within(1e-5, expected));
}

TEST_CASE("the target probability is Bayes' rule over Gaussian spike counts") {
    Random random(3);
    SaliencyRanker<PlugInGains, double> ranker;
    for (int round = 0; round < 20; ++round) {
        const Beliefs beliefs(3, 10, random);
        const oracle::Table item = random_table(1, 3, random);
        const double n = 1 + 3 * random.uniform();
        const double prior = random.uniform();
        double joint[2] = {1 - prior, prior};
        for (const int t : {0, 1}) {
            for (std::size_t c = 0; c < 3; ++c) {
                const double rho = beliefs.statistics.belief(static_cast<Role>(t), c).mean();
                const double variance = n * rho * (1 - rho);
                joint[t] *= std::exp(-std::pow(n * item[0][c] - n * rho, 2) / (2 * variance)) /
                            std::sqrt(variance);
            }
        }
        const double s = ranker.score(maps_of<double>(item), beliefs.statistics)[0];
        CHECK(target_probability(beliefs.statistics, s, prior, n) ==
              within(1e-10, joint[1] / (joint[0] + joint[1])));
    }
}

TEST_CASE_TEMPLATE("the dense kernel is equation 3 at any shape and size of gain", T, float,
                   double) {
    Random random(4);
    WorstError worst;
    for (const double largest : {20.0, 1e7}) {
        for (const std::size_t channels : {1U, 8U, 10U}) {
            for (const std::size_t locations : {1U, 3U, 17U, 36U, 64U, 101U}) {
                const Beliefs beliefs(channels, largest, random);
                const oracle::Table table = random_table(11 * locations, channels, random);
                std::vector<T> maps(table.size() * channels);
                for (std::size_t i = 0; i < maps.size(); ++i) {
                    const std::size_t display = i / (channels * locations);
                    maps[i] = static_cast<T>(
                        table[display * locations + i % locations][i / locations % channels]);
                }
                std::vector<T> out(table.size());
                SaliencyRanker<ExpectedGains, T>().dense(beliefs.statistics)(maps, locations, out);
                for (std::size_t i = 0; i < out.size(); ++i) {
                    worst.add(out[i], beliefs.model.saliency(table[i]), beliefs.scale);
                }
            }
        }
    }
    CHECK(worst.value < rounding<T>);
}

TEST_CASE("the dense kernel does not cancel a large gain, and refuses a wrong shape") {
    const std::vector<ChannelGains<>> gains(8, {0.25, -1e8});
    const DenseScorer<float> scorer(gains);
    const std::vector maps(8 * 64, 1.0F);
    std::vector<float> out(64);
    scorer(maps, 64, out);
    CHECK(out == std::vector(64, 2.0F));
    CHECK_REFUSES("8 channels by 60 locations", scorer(maps, 60, out));
    CHECK_REFUSES("512 activations and 32 outputs", scorer(maps, 32, std::span(out).first(32)));
}

TEST_CASE("the search order falls in saliency, and ties share the mean of their ranks") {
    Random random(5);
    SearchOrder order;
    for (const std::size_t items : {300U, 0U, 1U, 9U, 64U, 128U, 257U}) {
        std::vector<float> values(items);
        for (float& value : values) value = static_cast<float>(random.below(items)) - 5;
        if (items > 1) values[1] = -0.0F;
        order.sort(Saliency<double>(std::vector<double>(values.begin(), values.end())));
        const std::vector of_doubles(order.items().begin(), order.items().end());
        order.sort(Saliency<float>(values));
        CHECK(std::ranges::equal(order.items(), of_doubles));
        std::vector<std::size_t> expected(items);
        std::iota(expected.begin(), expected.end(), std::size_t{0});
        std::ranges::sort(expected, {}, [&](std::size_t i) { return std::pair(-values[i], i); });
        CHECK(std::ranges::equal(order.items(), expected));
        for (std::size_t i = 0; i < items; ++i)
            REQUIRE(order.ranks()[i] == oracle::rank(values, i));
    }
}

TEST_CASE("shuffling ties moves only tied items") {
    Random random(6);
    SearchOrder order(Saliency<float>(std::vector<float>{1, 5, 1, 0}));
    double swapped = 0;
    for (int round = 0; round < 1000; ++round) {
        order.shuffle_ties(random);
        REQUIRE((order.items()[0] == 1 && order.items()[3] == 3));
        swapped += order.items()[1] == 2 ? 1 : 0;
    }
    CHECK(swapped == binomial(1000, 0.5));
}

std::vector<float> saliency_of(const Display& display) {
    Random random(7);
    SaliencyRanker ranker;
    const auto values =
        ranker.score(FeatureFrontEnd()(display), Beliefs(8, 100, random).statistics).values();
    return {values.begin(), values.end()};
}

TEST_CASE("mirror-image items tie exactly") {
    Random random(8);
    for (const Grid grid : {Grid{8, 8}, Grid{12, 12}, Grid{8, 8, true}}) {
        for (const std::size_t kinds : {2U, 5U, 0U}) {
            const Display half = random_display({grid.width / 2, grid.height}, 20, kinds, random);
            Display whole(grid);
            for (std::size_t i = 0; i < 20; ++i) whole.add(half.item(i), half.position(i));
            for (std::size_t i = 20; i-- > 0;) {
                const auto [x, y] = half.position(i);
                whole.add(half.item(i), {static_cast<double>(grid.width - 1) - x, y});
            }
            const std::vector<float> saliency = saliency_of(whole);
            CHECK(std::equal(saliency.begin(), saliency.end(), saliency.rbegin()));
        }
    }
}

TEST_CASE("the order of the items does not change their saliency") {
    Random random(9);
    for (const Grid grid : {Grid{8, 8}, Grid{12, 12}, Grid{8, 8, true}}) {
        for (const std::size_t kinds : {3U, 6U, 0U}) {
            const Display display = random_display(grid, 40, kinds, random);
            std::vector<std::size_t> order(40);
            std::iota(order.begin(), order.end(), std::size_t{0});
            random.shuffle(order);
            Display shuffled(grid);
            for (const std::size_t i : order) shuffled.add(display.item(i), display.position(i));
            const std::vector<float> before = saliency_of(display);
            const std::vector<float> after = saliency_of(shuffled);
            for (std::size_t i = 0; i < 40; ++i) {
                REQUIRE(after[i] == within(1e-4, before[order[i]]));
                REQUIRE(oracle::rank(after, i) == oracle::rank(before, order[i]));
            }
        }
    }
}

}  // namespace ranker_test
