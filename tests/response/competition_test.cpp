// The competitive searches: the simulator against its closed form, and what they read from
// saliency.
#include <functional>
#include <numeric>

#include "popout/response/competition_distribution.hpp"
#include "popout/response/competitive_response.hpp"
#include "popout/response/learned_response.hpp"
#include "support/checks.hpp"

namespace competition_test {

using namespace popout;
using namespace support;

/// Simpson's rule, in steps of about 2 ms.
double integral(const std::function<double(double)>& f, double from, double to) {
    const int steps = 2 * static_cast<int>((to - from) / 4 + 1);
    const double step = (to - from) / steps;
    double sum = f(from) + f(to);
    for (int i = 1; i < steps; ++i) sum += (i % 2 == 1 ? 4 : 2) * f(from + i * step);
    return sum * step / 3;
}

/// Each answer's frequency, mean time and counts in bins of time.
void check_closed_form(const Competition<>& search) {
    constexpr int trials = 60'000;
    Random random(1);
    std::vector<double> times[2];
    for (int trial = 0; trial < trials; ++trial) {
        const Response response = compete(search, random);
        times[response.answer ? 1 : 0].push_back(response.rt);
    }
    const CompetitionDistribution exact(search);
    CHECK(exact.probability(false) + exact.probability(true) == within(1e-12, 1));
    for (const bool answer : {false, true}) {
        CAPTURE(answer);
        std::vector<double>& rts = times[answer ? 1 : 0];
        const auto count = static_cast<double>(rts.size());
        CHECK(count == binomial(trials, exact.probability(answer)));
        if (count < 200) continue;

        std::ranges::sort(rts);
        double squares = 0;
        for (const double rt : rts) squares += std::pow(rt - exact.mean_rt(answer), 2);
        CHECK(std::accumulate(rts.begin(), rts.end(), 0.0) / count ==
              within(5 * std::sqrt(squares) / count, exact.mean_rt(answer)));

        const auto quantile = [&](double p) { return rts[static_cast<std::size_t>(p * count)]; };
        const auto density = [&](double rt) { return exact.density(answer, rt); };
        for (const auto& [from, to] :
             {std::pair{0.01, 0.1}, {0.1, 0.4}, {0.4, 0.7}, {0.7, 0.9}, {0.9, 0.99}}) {
            CHECK((to - from) * count ==
                  binomial(trials, integral(density, quantile(from), quantile(to))));
        }
    }
}

TEST_CASE("competitive searches follow their closed form") {
    // The published weights for 2 vs 5, conjunction and feature search.
    for (const double weight : {1.5, 5.0, 600.0}) {
        CAPTURE(weight);
        check_closed_form(CompetitiveResponse{.target_weight = weight}.competition(Cue<>{1, 11}));
    }
    for (const Cue<>& cue : {Cue<>{0, 12, 0, 2},
                             {1, 17, 1.5, 2},
                             {1, 5, -1, 0},
                             {2, 3, 6, 6},
                             {1, 0, 0, 0},
                             {0, 0, 0, 0}}) {
        CAPTURE(cue.targets);
        CAPTURE(cue.distractors);
        check_closed_form(CompetitiveResponse{}.competition(cue));
        check_closed_form(LearnedResponse{}.competition(cue));
    }
}

TEST_CASE_TEMPLATE("the ex-Wald density is the convolution of its parts", T, float, double) {
    WorstError worst;
    // Residuals both faster and slower than the Wald's tail, which take different formulas.
    for (const double residual : {20.0, 70.0, 400.0}) {
        for (const auto& wald : {std::pair{200.0, 60.0}, {300.0, 250.0}, {900.0, 120.0}}) {
            const double mean = wald.first;
            const double variance = wald.second * wald.second;
            const double shape = mean * mean * mean / variance;
            for (const double rt : {150.0, 300.0, 700.0, 1100.0, 2500.0}) {
                const auto parts = [&](double t) {
                    return std::sqrt(shape / (2 * std::numbers::pi * t * t * t)) *
                           std::exp(-shape * std::pow(t / mean - 1, 2) / (2 * t)) *
                           std::exp((t - rt) / residual) / residual;
                };
                using V = detail::Batch<T>;
                const detail::ExWald<T> density(residual, V(static_cast<T>(rt)));
                worst.add(density(V(static_cast<T>(mean)), V(static_cast<T>(variance))).get(0),
                          integral(parts, 1, rt), 1 / mean);
            }
        }
    }
    CHECK(worst.value < 1e-4);
}

TEST_CASE("the margin is the targets' mean lead over the distractors") {
    const Saliency<float> saliency(std::vector<float>{1, 10, 2, 6, 3});
    const std::vector<std::size_t> targets{1, 3};
    ResponseState state;
    const Cue<> cue =
        read_cue(Search<float>{.saliency = saliency, .targets = targets, .unit = 2}, state);
    CHECK(cue.targets == 2);
    CHECK(cue.distractors == 3);
    CHECK(cue.margin == within(1e-6, 3));
}

TEST_CASE("a larger margin makes the learned search faster") {
    const auto mean_rt = [](double margin) {
        const Cue<> cue{1, 11, margin, 2};
        return CompetitionDistribution(LearnedResponse{}.competition(cue)).mean_rt(true);
    };
    for (const double margin : {0, 2, 4, 8}) CHECK(mean_rt(margin + 1) < mean_rt(margin));
}

}  // namespace competition_test
