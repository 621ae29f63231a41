// Trials reduced to their distinct patterns and pairs, so that each is computed once.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "popout/comparator/arrays.hpp"
#include "popout/comparator/kernels/comparison.hpp"
#include "popout/comparator/pattern_rows.hpp"

namespace popout::inline POPOUT_ISA {

class Lesson {
public:
    struct Trial {
        /// Indices into pairs(), one for each candidate.
        std::vector<std::uint32_t> pairs;
        float weight = 0;
        bool present = false;
    };

    Lesson(const Stimuli& stimuli, std::span<const SearchArray> arrays) {
        if (arrays.empty()) refuse("a lesson needs at least one trial");
        for (const SearchArray& array : arrays) {
            if (array.candidates.empty()) refuse("a search array has no candidates");
            check_range("a search array's weight", array.weight, above(0, 1e6));
            patterns_.push_back(array.sample);
            patterns_.insert(patterns_.end(), array.candidates.begin(), array.candidates.end());
        }
        keep_distinct(patterns_);
        if (patterns_.back() >= stimuli.size()) {
            refuse("a search array names pattern ", patterns_.back(), ", but the ", stimuli.size(),
                   " patterns are numbered from 0");
        }
        rows_ = {stimuli, patterns_};

        for (const SearchArray& array : arrays) {
            for (const std::size_t candidate : array.candidates) {
                pairs_.push_back(pair_of(array.sample, candidate));
            }
        }
        keep_distinct(pairs_);
        for (const auto [sample, candidate] : pairs_)
            targets_.push_back(sample == candidate ? 1 : 0);
        weights_.resize(pairs_.size());
        for (const SearchArray& array : arrays) add_trial(array);
    }

    /// The stimuli that occur, in rising order.
    [[nodiscard]] std::span<const std::size_t> patterns() const { return patterns_; }
    /// Indices into patterns(), in order of sample and then of candidate.
    [[nodiscard]] std::span<const PatternPair> pairs() const { return pairs_; }
    /// For each pair, 1 if the candidate is the sample and otherwise 0.
    [[nodiscard]] std::span<const float> targets() const { return targets_; }
    /// For each pair, the summed weight of the trials that hold it.
    [[nodiscard]] std::span<const float> weights() const { return weights_; }
    /// In the order of the arrays.
    [[nodiscard]] std::span<const Trial> trials() const { return trials_; }
    [[nodiscard]] const detail::neural::PatternRows& rows() const { return rows_; }

private:
    template <class T>
    static void keep_distinct(std::vector<T>& values) {
        std::sort(values.begin(), values.end());
        values.erase(std::unique(values.begin(), values.end()), values.end());
    }

    template <class T>
    static std::uint32_t place(const std::vector<T>& sorted, T value) {
        const auto found = std::lower_bound(sorted.begin(), sorted.end(), value);
        return static_cast<std::uint32_t>(found - sorted.begin());
    }

    [[nodiscard]] PatternPair pair_of(std::size_t sample, std::size_t candidate) const {
        return {place(patterns_, sample), place(patterns_, candidate)};
    }

    void add_trial(const SearchArray& array) {
        Trial trial{{}, static_cast<float>(array.weight), array.present()};
        for (const std::size_t candidate : array.candidates) {
            trial.pairs.push_back(place(pairs_, pair_of(array.sample, candidate)));
            weights_[trial.pairs.back()] += trial.weight;
        }
        trials_.push_back(trial);
    }

    std::vector<std::size_t> patterns_;
    std::vector<PatternPair> pairs_;
    std::vector<float> targets_;
    std::vector<float> weights_;
    std::vector<Trial> trials_;
    detail::neural::PatternRows rows_;
};

}  // namespace popout::inline POPOUT_ISA
