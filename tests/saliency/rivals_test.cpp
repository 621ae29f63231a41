// The rival models' gains and noise.
#include "popout/features/front_end.hpp"
#include "popout/saliency/baldwin_mozer.hpp"
#include "popout/saliency/guided_search2.hpp"
#include "popout/saliency/navalpakkam_itti.hpp"
#include "popout/saliency/ranker.hpp"
#include "support/checks.hpp"
#include "support/inputs.hpp"

namespace rivals_test {

using namespace popout;
using namespace support;
using oracle::Row;
using oracle::Table;

double dot(const Row& a, const Row& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

/// From one example, whose first item is the target.
template <class Policy>
Row gains_for(const Policy& policy, const Table& table, const Dimensions& dimensions = {3}) {
    const std::vector<Example<float>> examples{{maps_of(table), {0}}};
    SaliencyRanker ranker(policy);
    ranker.instruct(examples, dimensions);
    return ranker.task_gains();
}

/// Each item's saliency on many showings of one display.
template <class Policy>
Table sample(const Policy& policy, const FeatureMaps<float>& maps, const Row& gains) {
    SaliencyRanker ranker(policy);
    ranker.set_task_gains(gains);
    const BetaStatistics unused(maps.channels());
    Random noise(1);
    Table draws(20'000);
    for (Row& draw : draws) {
        const auto values = ranker.score(maps, unused, noise).values();
        draw.assign(values.begin(), values.end());
    }
    return draws;
}

void check_moments(const Table& draws, std::size_t item, double mean, double sd) {
    const auto count = static_cast<double>(draws.size());
    double sum = 0;
    double squares = 0;
    for (const Row& draw : draws) {
        sum += draw[item];
        squares += std::pow(draw[item] - mean, 2);
    }
    CHECK(sum / count == within(5 * sd / std::sqrt(count), mean));
    CHECK(std::sqrt(squares / count) == within(5 * sd / std::sqrt(2 * count), sd));
}

TEST_CASE("Guided Search boosts the best channel of each dimension, if any is good") {
    const Table table{{0.9, 0.5, 0, 0.5, 0.25}, {0.8, 0, 1, 0.5, 1}, {0.8, 0.25, 1, 0.5, 1}};
    CHECK(gains_for(GuidedSearch2{}, table, {3, 2}) == Row{0, 1, 0, 0, 0});
    CHECK(gains_for(GuidedSearch2{}, table, {1, 2, 2}) == Row{1, 1, 0, 0, 0});
}

TEST_CASE(
    "Guided Search adds contrast, a boost before contrast, and noise that strong signals shrink") {
    const GuidedSearch2 policy{
        .bottom_up = 200, .top_down = 150, .noise = 80, .strong_signal = 200};
    Display display;
    display.add({}, {0, 0});
    display.add({}, {1, 0});
    display.add({.colour = green}, {7, 7});
    const Table draws = sample(policy, FeatureFrontEnd()(display), {0, 0, 0, 0, 1, 0, 0, 0});
    // Beside its twin an item's two channels have ½ / (½ + 1) each, and alone 1 each.
    check_moments(draws, 0, 200 * 2.0 / 3 + 150, 80);
    check_moments(draws, 2, 200 * 2, 40);
}

TEST_CASE("Navalpakkam and Itti's gains beat every point of the simplex") {
    Random random(2);
    const NavalpakkamItti policy{.min_gain = 0.1};
    for (int round = 0; round < 20; ++round) {
        const Table table = random_table(3, 3, random);
        const auto ratio = [&](const Row& g) {
            return dot(g, table[0]) / (dot(g, table[1]) + dot(g, table[2]));
        };
        double best = 0;
        for (int i = 1; i < 30; ++i) {
            for (int j = 1; i + j < 30; ++j)
                best = std::max(best, ratio({i / 10.0, j / 10.0, (30 - i - j) / 10.0}));
        }
        const Row gains = gains_for(policy, table);
        CHECK(ratio(gains) == within(1e-9, best));
        CHECK(dot(gains, {1, 1, 1}) == within(1e-12, 3));
    }
}

TEST_CASE("Navalpakkam and Itti's attention is proportional to saliency, among the items left") {
    const Row shares{0.1, 0.2, 0.3, 0.4};
    const Table draws =
        sample(NavalpakkamItti{}, maps_of({{0.1, 0}, {0, 0.4}, {0.2, 0.2}, {0.4, 0}}), {2, 1});
    const auto times = [&](std::size_t item, double rank) {
        return static_cast<double>(std::ranges::count_if(
            draws, [&](const Row& draw) { return oracle::rank(draw, item) == rank; }));
    };
    for (std::size_t item = 0; item < 4; ++item) {
        double second = 0;
        for (std::size_t first = 0; first < 4; ++first) {
            if (first != item) second += shares[first] * shares[item] / (1 - shares[first]);
        }
        CHECK(times(item, 1) == binomial(20'000, shares[item]));
        CHECK(times(item, 2) == binomial(20'000, second));
    }
}

TEST_CASE("Baldwin and Mozer's gains give the lowest expected rank within the budget") {
    Random random(3);
    for (int round = 0; round < 30; ++round) {
        const BaldwinMozer policy{.feature_noise = 0.3, .gain_budget = round % 2 == 0 ? 0.8 : 1.5};
        const Table table = random_table(4, 3, random);
        const auto expected_rank = [&](const Row& g) {
            const double sd = policy.feature_noise * std::sqrt(2 * dot(g, g));
            double rank = 1;
            for (std::size_t i = 1; i < table.size(); ++i) {
                rank +=
                    0.5 * std::erfc((dot(g, table[0]) - dot(g, table[i])) / (sd * std::sqrt(2)));
            }
            return rank;
        };
        const auto allowed = [&](const Row& g) {
            return std::abs(g[0] - 1) + std::abs(g[1] - 1) + std::abs(g[2] - 1) <=
                   policy.gain_budget + 1e-9;
        };
        double best = infinity;
        for (int i = 0; i < 26 * 26 * 26; ++i) {
            const auto digit = [i](int place) { return 0.1 * (i / place % 26); };
            const Row g{digit(1), digit(26), digit(26 * 26)};
            if (allowed(g)) best = std::min(best, expected_rank(g));
        }
        const Row gains = gains_for(policy, table);
        CAPTURE(round);
        CHECK(allowed(gains));
        CHECK(std::ranges::min(gains) >= 0);
        CHECK(expected_rank(gains) <= best + 1e-3);
    }
}

TEST_CASE("Baldwin and Mozer's feature noise passes through the gains") {
    const Table draws = sample(BaldwinMozer{.feature_noise = 0.2}, maps_of({{0.5, 1}}), {3, 4});
    check_moments(draws, 0, 5.5, 0.2 * 5);
}

TEST_CASE("a rival must be told the task") {
    Random noise;
    CHECK_REFUSES("call instruct()",
                  SaliencyRanker<GuidedSearch2>().score(maps_of({{1}}), BetaStatistics(1), noise));
}

}  // namespace rivals_test
