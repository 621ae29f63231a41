// Learning curves, similarity bins and the criterion for a reversal.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include <doctest/doctest.h>

#include "comparator/oracle.hpp"

using namespace popout;
using namespace comparator_test;

TEST_CASE("comparator: a reversal is three records below the margin and later three above") {
    const ReversalCriterion reversal;
    const Values rising{0, -0.02, -0.03, -0.02, 0, 0.05, 0, 0.02, 0.02, 0.02, 0};
    CHECK(reversal.rises(rising));
    CHECK_FALSE(reversal.falls(rising));
    CHECK(reversal.falls(Values(rising.rbegin(), rising.rend())));
    CHECK_FALSE(reversal.rises(Values{-1, -1, 0, -1, 1, 1, 1}));
    CHECK_FALSE(reversal.rises(Values{-1, -1, -1, 1, 1, 0.019, 1}));
    CHECK_FALSE(reversal.rises(Values(9, NAN)));
}

TEST_CASE("comparator: curves are the means that their names say") {
    const Stimuli stimuli = papers_stimuli(4);
    const auto arrays = within_set_arrays(stimuli);
    GatedComparatorNet net;
    REQUIRE(ComparatorTrainer(net, stimuli).train(2500) == TrainingOutcome::finished);
    LearningCurves curves(stimuli, arrays);
    const CurvePoint point = curves.record(net);
    const Oracle oracle(net.weights());

    std::vector<std::pair<double, std::size_t>> ranked;
    for (std::size_t set = 0; set < 16; ++set) ranked.emplace_back(stimuli.set_distance(set), set);
    std::ranges::sort(ranked);
    Values expected(5);
    for (std::size_t rank = 0; rank < 16; ++rank) {
        const auto& members = stimuli.sets()[ranked[rank].second];
        for (const std::size_t sample : members) {
            const Values held = oracle.encode(stimuli[sample].features);
            const bool frequent = stimuli[sample].frequency > 1;
            double none = 1;
            for (const std::size_t candidate : members) {
                const Values seen = oracle.encode(stimuli[candidate].features);
                const double match = oracle.match(held, seen);
                if (candidate == sample) {
                    expected[0] += frequent ? match / 32 : 0;
                    expected[1] += rank < 4 ? match / 16 : 0;
                    continue;
                }
                none *= 1 - match;
                double squares = 0;
                for (std::size_t i = 0; i < 10; ++i) squares += std::pow(held[i] - seen[i], 2);
                expected[2] += rank >= 12 ? match / 48 : 0;
                expected[3] += rank >= 12 ? std::sqrt(squares) / 48 : 0;
            }
            expected[4] += frequent ? 0 : none / 32;
        }
    }
    CHECK(point.updates == 2500);
    CHECK(
        largest_gap(Values{point.frequent.target, point.similar.target, point.dissimilar.distractor,
                           point.dissimilar_distances[1], point.rare.absent},
                    expected) < 1e-5);
    CHECK(curves.similarity_effect() ==
          Values{point.similar.accuracy() - point.dissimilar.accuracy()});

    Random random(1);
    double sum = 0;
    double squares = 0;
    for (int shuffle = 0; shuffle < 400; ++shuffle) {
        const double effect = curves.shuffled_effect(random)[0];
        sum += effect;
        squares += effect * effect;
    }
    CHECK(std::abs(sum) < 3 * std::sqrt(squares));
}

TEST_CASE("comparator: arrays of high similarity are the closest, and about a sixth of all") {
    const Stimuli stimuli = papers_stimuli();
    const auto arrays = within_set_arrays(stimuli);
    const auto bins = bin_similarity(stimuli, arrays, SimilarityBins::by_array);
    std::vector<std::pair<double, Similarity>> ranked;
    for (std::size_t i = 0; i < arrays.size(); ++i) {
        double sum = 0;
        for (const std::size_t item : arrays[i].candidates)
            sum += stimuli.distance(arrays[i].sample, item);
        ranked.emplace_back(sum / (arrays[i].present() ? 2 : 3), bins[i]);
    }
    std::ranges::sort(ranked);
    CHECK(std::ranges::is_sorted(ranked, {}, [](const auto& entry) { return entry.second; }));
    for (const Similarity end : {Similarity::high, Similarity::low}) {
        CHECK(between(25, 60).contains(static_cast<double>(std::ranges::count(bins, end))));
    }
}
