// A network's mean performance on some of a lesson's trials.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "popout/comparator/policies/feedback.hpp"

namespace popout::inline POPOUT_ISA {

/// A mean over nothing is NaN.
struct ComparatorScores {
    double target = 0;      ///< The match unit for targets,
    double distractor = 0;  ///< and for distractors.
    double present = 0;     ///< The chance of the right answer on present trials,
    double absent = 0;      ///< and on absent ones.

    [[nodiscard]] double accuracy() const { return (target + 1 - distractor) / 2; }
};

namespace detail {

class WeightedIndices {
public:
    WeightedIndices() = default;

    explicit WeightedIndices(std::span<const double> weights) {
        for (std::size_t i = 0; i < weights.size(); ++i) {
            if (weights[i] > 0) entries_.emplace_back(i, weights[i]);
            total_ += weights[i];
        }
    }

    template <class Value>
    [[nodiscard]] double mean(Value value) const {
        double sum = 0;
        for (const auto& [index, weight] : entries_) sum += weight * value(index);
        return entries_.empty() ? std::numeric_limits<double>::quiet_NaN() : sum / total_;
    }

private:
    std::vector<std::pair<std::size_t, double>> entries_;
    double total_ = 0;
};

/// The trials for which weight_of(index) is not zero, and their pairs.
struct TrialSelection {
    WeightedIndices targets;
    WeightedIndices distractors;
    WeightedIndices present;
    WeightedIndices absent;

    TrialSelection() = default;

    template <class WeightOf>
    TrialSelection(const Lesson& lesson, WeightOf weight_of) {
        std::vector<double> of_targets(lesson.pairs().size());
        std::vector<double> of_distractors(lesson.pairs().size());
        std::vector<double> of_present(lesson.trials().size());
        std::vector<double> of_absent(lesson.trials().size());
        for (std::size_t i = 0; i < lesson.trials().size(); ++i) {
            const Lesson::Trial& trial = lesson.trials()[i];
            const double weight = weight_of(i);
            (trial.present ? of_present : of_absent)[i] = weight;
            for (const std::uint32_t pair : trial.pairs) {
                (lesson.targets()[pair] > 0 ? of_targets : of_distractors)[pair] += weight;
            }
        }
        targets = WeightedIndices(of_targets);
        distractors = WeightedIndices(of_distractors);
        present = WeightedIndices(of_present);
        absent = WeightedIndices(of_absent);
    }

    /// The scores of pairs alone.
    [[nodiscard]] ComparatorScores score(std::span<const float> match) const {
        const auto of_pair = [match](std::size_t pair) { return match[pair]; };
        return {targets.mean(of_pair), distractors.mean(of_pair)};
    }

    /// `answers` is each trial's chance of "present".
    [[nodiscard]] ComparatorScores score(std::span<const float> match,
                                         std::span<const float> answers) const {
        const auto of_trial = [answers](std::size_t trial) { return answers[trial]; };
        ComparatorScores scores = score(match);
        scores.present = present.mean(of_trial);
        scores.absent = 1 - absent.mean(of_trial);
        return scores;
    }
};

}  // namespace detail
}  // namespace popout::inline POPOUT_ISA
