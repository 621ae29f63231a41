// What the paper's figures 5, 6 and 7 plot, recorded in the course of one training.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "popout/comparator/analysis/reversal.hpp"
#include "popout/comparator/analysis/selection.hpp"
#include "popout/comparator/analysis/similarity.hpp"
#include "popout/comparator/evaluation.hpp"
#include "popout/comparator/frequencies.hpp"

namespace popout::inline POPOUT_ISA {

/// Every sample counts alike, whatever its frequency. A frequent one is above the mean.
struct CurvePoint {
    std::uint64_t updates = 0;
    ComparatorScores all{};
    ComparatorScores frequent{};
    ComparatorScores rare{};
    ComparatorScores similar{};
    ComparatorScores dissimilar{};
    /// For each hidden layer, the mean distance from sample to distractor.
    std::vector<double> similar_distances{};
    std::vector<double> dissimilar_distances{};
};

class LearningCurves {
public:
    LearningCurves(const Stimuli& stimuli, std::span<const SearchArray> arrays,
                   SimilarityBins bins = SimilarityBins::by_set)
        : lesson_(stimuli, arrays),
          bins_(bin_similarity(stimuli, arrays, bins)),
          trials_of_set_(stimuli.sets().size()) {
        double total = 0;
        for (std::size_t i = 0; i < stimuli.size(); ++i) total += stimuli[i].frequency;
        // The margin keeps equal frequencies on one side, however their sum rounds.
        const double mean = total / static_cast<double>(stimuli.size()) * (1 + 1e-9);
        for (const SearchArray& array : arrays) {
            trials_of_set_[stimuli.set_of(array.sample)].push_back(weights_.size());
            weights_.push_back(array.weight / stimuli[array.sample].frequency);
        }
        std::erase(trials_of_set_, std::vector<std::size_t>{});
        const auto is_frequent = [&](std::size_t i) {
            return stimuli[arrays[i].sample].frequency > mean;
        };
        const auto share_frequent = [&](Similarity bin) {
            std::vector<double> in_bin(arrays.size());
            for (std::size_t i = 0; i < in_bin.size(); ++i)
                in_bin[i] = bins_[i] == bin ? weights_[i] : 0;
            return detail::WeightedIndices(in_bin).mean(is_frequent);
        };
        confound_ = share_frequent(Similarity::high) - share_frequent(Similarity::low);
        all_ = select([](std::size_t) { return true; });
        frequent_ = select(is_frequent);
        rare_ = select([&](std::size_t i) { return !is_frequent(i); });
        similar_ = select(bins_, Similarity::high);
        dissimilar_ = select(bins_, Similarity::low);
    }

    template <class Net>
    const CurvePoint& record(const Net& net) {
        evaluation_.run(net, lesson_);
        const std::span<const float> match = evaluation_.match();
        matches_.emplace_back(match.begin(), match.end());
        std::vector<float> answers(lesson_.trials().size());
        for (std::size_t i = 0; i < answers.size(); ++i)
            answers[i] = chance_of_present(lesson_.trials()[i], match);
        CurvePoint point{net.weights().updates(),         all_.score(match, answers),
                         frequent_.score(match, answers), rare_.score(match, answers),
                         similar_.score(match, answers),  dissimilar_.score(match, answers)};
        for (std::size_t layer = 0; layer < net.weights().layout().hidden_layers(); ++layer) {
            const auto distance = [&](std::size_t pair) {
                const auto [sample, candidate] = lesson_.pairs()[pair];
                return euclidean_distance(evaluation_.hidden(layer, sample),
                                          evaluation_.hidden(layer, candidate));
            };
            point.similar_distances.push_back(similar_.distractors.mean(distance));
            point.dissimilar_distances.push_back(dissimilar_.distractors.mean(distance));
        }
        return points_.emplace_back(point);
    }

    [[nodiscard]] const std::vector<CurvePoint>& points() const { return points_; }
    [[nodiscard]] const Lesson& lesson() const { return lesson_; }
    /// The match unit for each of the lesson's pairs, at the last record.
    [[nodiscard]] std::span<const float> last_match() const { return evaluation_.match(); }

    /// The share of frequent samples at high similarity less that at low, from −1 to 1.
    [[nodiscard]] double frequency_confound() const { return confound_; }

    /// At each record, accuracy at high similarity less that at low.
    [[nodiscard]] std::vector<double> similarity_effect() const {
        return effect(similar_, dissimilar_);
    }

    /// The same after the sets trade their similarity labels at random: what chance alone gives.
    [[nodiscard]] std::vector<double> shuffled_effect(Random& random) const {
        const auto order = detail::shuffled_indices(trials_of_set_.size(), random);
        std::vector<Similarity> bins(bins_.size());
        for (std::size_t set = 0; set < order.size(); ++set) {
            const auto& own = trials_of_set_[set];
            const auto& other = trials_of_set_[order[set]];
            for (std::size_t i = 0; i < own.size(); ++i)
                bins[own[i]] = bins_[other[i % other.size()]];
        }
        return effect(select(bins, Similarity::high), select(bins, Similarity::low));
    }

private:
    using Selection = detail::TrialSelection;

    template <class Chosen>
    [[nodiscard]] Selection select(Chosen chosen) const {
        return {lesson_, [&](std::size_t trial) { return chosen(trial) ? weights_[trial] : 0; }};
    }

    [[nodiscard]] Selection select(const std::vector<Similarity>& bins, Similarity wanted) const {
        return select([&](std::size_t trial) { return bins[trial] == wanted; });
    }

    [[nodiscard]] std::vector<double> effect(const Selection& high, const Selection& low) const {
        std::vector<double> differences;
        differences.reserve(matches_.size());
        for (const auto& match : matches_)
            differences.push_back(high.score(match).accuracy() - low.score(match).accuracy());
        return differences;
    }

    Lesson lesson_;
    std::vector<Similarity> bins_;
    std::vector<std::vector<std::size_t>> trials_of_set_;
    std::vector<double> weights_;
    double confound_ = 0;
    Selection all_;
    Selection frequent_;
    Selection rare_;
    Selection similar_;
    Selection dissimilar_;
    ComparatorEvaluation evaluation_;
    std::vector<std::vector<float>> matches_;
    std::vector<CurvePoint> points_;
};

}  // namespace popout::inline POPOUT_ISA
