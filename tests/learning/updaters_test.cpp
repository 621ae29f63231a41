// The update rules against the paper's equations.
#include "popout/learning/updaters.hpp"

#include "popout/learning/beta_statistics.hpp"
#include "popout/learning/closest_beta.hpp"
#include "support/checks.hpp"
#include "support/inputs.hpp"

namespace updaters_test {

using namespace popout;
using namespace support;

/// The largest relative difference of a count.
double difference(const BetaStatistics& statistics, const oracle::Model& model) {
    WorstError worst;
    for (std::size_t c = 0; c < statistics.channels(); ++c) {
        for (const int t : {0, 1}) {
            const Beta<> found = statistics.belief(static_cast<Role>(t), c);
            const auto [alpha, beta] = model.beliefs[t][c];
            worst.add(found.alpha, alpha, alpha);
            worst.add(found.beta, beta, beta);
        }
    }
    return worst.value;
}

/// After random trials with no, one and several targets, against equation 5 at this λ.
template <class T, class Updater>
double error_of(const Updater& updater, double lambda, std::size_t channels = 10) {
    Random random(channels);
    BetaStatistics statistics(channels, {.mu = 7, .nu = 3});
    oracle::Model model(channels, 7, 3);
    for (int trial = 0; trial < 30; ++trial) {
        const oracle::Table table = random_table(1 + random.below(20), channels, random);
        std::vector<std::size_t> targets;
        for (std::size_t i = 0; i < table.size(); ++i) {
            if (random.chance(0.15)) targets.push_back(i);
        }
        statistics.learn(maps_of<T>(table), targets, updater);
        model.learn(table, targets, lambda);
    }
    return difference(statistics, model);
}

TEST_CASE_TEMPLATE("the switching update is equation 5", T, float, double) {
    for (const std::size_t channels : {1U, 3U, 8U, 10U, 32U, 270U}) {
        CHECK(error_of<T>(SwitchingUpdater{}, 0.3, channels) < 1e-12);
    }
}

TEST_CASE("lambda = 0 is equation 4, and lambda = 1 keeps the prior") {
    CHECK(error_of<float>(CumulativeUpdater{}, 0) == 0);
    for (const double lambda : {0, 1}) {
        CHECK(error_of<float>(SwitchingUpdater{lambda}, lambda) == 0);
        CHECK(error_of<float>(ClosestBetaUpdater{lambda}, lambda) == 0);
    }
}

TEST_CASE("without evidence a belief decays to its own channel's prior") {
    const std::vector<ChannelBeliefs> priors{{{2, 3}, {4, 5}}, {{6, 7}, {8, 9}}};
    BetaStatistics statistics(2, {.channels = priors});
    statistics.set_belief(Role::target, 1, {108, 9});
    const auto distractors_only = maps_of({{1, 1}});
    for (int trial = 1; trial <= 100; ++trial) {
        statistics.learn(distractors_only, {});
        REQUIRE(statistics.belief(Role::target, 1).alpha ==
                within(1e-9, 8 + 100 * std::pow(0.7, trial)));
    }
    CHECK(statistics.belief(Role::target, 0).beta == within(1e-12, 5));
    statistics.reset();
    CHECK(statistics.belief(Role::distractor, 1) == priors[1].distractor);
}

TEST_CASE("maximum likelihood gives the mean activation") {
    BetaStatistics statistics(2);
    statistics.learn(maps_of({{1, 0}, {0.5, 0}, {0.25, 0}}), first_item,
                     MaximumLikelihoodUpdater{});
    statistics.learn(maps_of({{0.5, 1}, {0, 0}}), first_item, MaximumLikelihoodUpdater{});
    CHECK(statistics.belief(Role::target, 0).mean() == within(1e-4, 0.75));
    CHECK(statistics.belief(Role::target, 1).mean() == within(1e-4, 0.5));
    CHECK(statistics.belief(Role::distractor, 0).mean() == within(1e-4, 0.25));
    CHECK(statistics.belief(Role::distractor, 1).mean() == within(1e-4, 0));
}

TEST_CASE("float maps still add up after a billion trials at lambda = 0") {
    constexpr double start = 3e10;
    BetaStatistics statistics(1);
    statistics.set_belief(Role::distractor, 0, {start, 2 * start});
    const auto maps = maps_of({{1}, {0.1}, {0.3}});
    for (int trial = 0; trial < 100'000; ++trial)
        statistics.learn(maps, first_item, SwitchingUpdater{0});
    const Beta<> belief = statistics.belief(Role::distractor, 0);
    CHECK(belief.alpha - start == within(1, 40'000));
    CHECK(belief.beta - 2 * start == within(1, 160'000));
    CHECK(statistics.belief(Role::target, 0).beta == 10);
}

/// The cross-entropy from the switching mixture to a Beta: their KL divergence, less a constant.
struct CrossEntropy {
    double on = 0;
    double off = 0;

    void add(double weight, const oracle::Belief& part) {
        on += weight * oracle::expectation(part, [](double rho) { return std::log(rho); });
        off += weight * oracle::expectation(part, [](double rho) { return std::log1p(-rho); });
    }
    double operator()(double a, double b) const {
        // NOLINTNEXTLINE(concurrency-mt-unsafe)
        return std::lgamma(a) + std::lgamma(b) - std::lgamma(a + b) - (a - 1) * on - (b - 1) * off;
    }
};

TEST_CASE("no Beta is closer to the switching mixture than the closest-Beta update") {
    Random random(1);
    const auto count = [&] { return 2 * std::pow(200, random.uniform()); };
    for (int round = 0; round < 40; ++round) {
        const ClosestBetaUpdater updater{.lambda = 0.02 + 0.96 * random.uniform()};
        const Beta<> prior{count(), count()};
        const Beta<> belief{count(), count()};
        CrossEntropy loss;
        loss.add(updater.lambda, {prior.alpha, prior.beta});
        loss.add(1 - updater.lambda, {belief.alpha + 3, belief.beta + 9});

        const Beta<> found = updater.update(belief, prior, {3, 9});
        REQUIRE(std::min(found.alpha, found.beta) >= updater.min_count);
        double best = infinity;
        for (int i = -30; i <= 30; ++i) {
            for (int j = -30; j <= 30; ++j) {
                for (const double ratio : {1.2, 1.002}) {
                    best = std::min(best, loss(std::max(2.0, found.alpha * std::pow(ratio, i)),
                                               std::max(2.0, found.beta * std::pow(ratio, j))));
                }
            }
        }
        CHECK(loss(found.alpha, found.beta) == within(1e-7, best));
    }
}

TEST_CASE("the closest-Beta update is the same on registers as on doubles") {
    Random random(2);
    BetaStatistics statistics(10);
    WorstError worst;
    for (int trial = 0; trial < 50; ++trial) {
        const oracle::Table table = random_table(1, 10, random);
        const BetaStatistics before = statistics;
        statistics.learn(maps_of(table), first_item, ClosestBetaUpdater{});
        for (std::size_t c = 0; c < 10; ++c) {
            const Beta<> alone = ClosestBetaUpdater{}.update(
                before.belief(Role::target, c), {25, 10}, {table[0][c], 1 - table[0][c]});
            worst.add(statistics.belief(Role::target, c).alpha, alone.alpha, alone.alpha);
        }
    }
    CHECK(worst.value < 1e-6);
}

/// A user's rule, written for doubles.
struct Scaled {
    double factor = 1;

    [[nodiscard]] Beta<> update(const Beta<>& belief, const Beta<>& /*prior*/,
                                const Evidence<>& evidence) const {
        return {factor * (belief.alpha + evidence.on), factor * (belief.beta + evidence.off)};
    }
};

TEST_CASE("a user's rule needs no SIMD") { CHECK(error_of<float>(Scaled{}, 0) == 0); }

TEST_CASE("bad learning input is refused, and leaves the beliefs unchanged") {
    CHECK_REFUSES("mu is 1, but must be in (1, ", BetaStatistics(8, {.mu = 1}));
    CHECK_REFUSES("nu is nan", BetaStatistics(8, {.nu = not_a_number}));
    CHECK_REFUSES("beta is 0.5", BetaStatistics(1, {.channels = {{{2, 2}, {2, 0.5}}}}));
    CHECK_REFUSES("priors for 1 channels, but must be for 8",
                  BetaStatistics(8, {.channels = {{{2, 2}, {2, 2}}}}));

    BetaStatistics statistics(2);
    const auto maps = maps_of({{1, 0}, {0, 1}});
    CHECK_REFUSES("lambda is 1.5, but must be in [0, 1]",
                  statistics.learn(maps, {}, SwitchingUpdater{1.5}));
    CHECK_REFUSES("3 channels, but must have the 2", statistics.learn(maps_of({{1, 0, 0}}), {}));
    CHECK_REFUSES("greater than 1", statistics.learn(maps, {}, Scaled{0.095}));
    CHECK(difference(statistics, oracle::Model(2)) == 0);
}

}  // namespace updaters_test
