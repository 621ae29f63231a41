// The search trials of one pass through the stimuli.
#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <vector>

#include "popout/comparator/stimuli.hpp"
#include "popout/detail/random.hpp"

namespace popout::inline POPOUT_ISA {

/// One trial, as indices of patterns. The target is present if the sample is among the candidates.
struct SearchArray {
    std::size_t sample = 0;
    std::vector<std::size_t> candidates;
    /// How often the trial occurs in a pass.
    double weight = 1;

    [[nodiscard]] bool present() const {
        return std::find(candidates.begin(), candidates.end(), sample) != candidates.end();
    }
};

namespace detail {

/// Each run of `count` mates around the ring of them, after the candidates that `start` has.
inline void add_arrays(const SearchArray& start, const std::vector<std::size_t>& mates,
                       std::size_t count, std::vector<SearchArray>& arrays) {
    const std::size_t runs = count == mates.size() || count == 0 ? 1 : mates.size();
    for (std::size_t first = 0; first < runs; ++first) {
        SearchArray& array = arrays.emplace_back(start);
        array.weight /= static_cast<double>(runs);
        for (std::size_t i = 0; i < count; ++i) {
            array.candidates.push_back(mates[(first + i) % mates.size()]);
        }
    }
}

}  // namespace detail

/// The paper's simulation: `size` candidates from the sample's set, with the target present half of
/// the time. In a set of four, a sample of frequency f has one absent trial of weight f/2 and three
/// present ones of f/6.
inline std::vector<SearchArray> within_set_arrays(const Stimuli& stimuli, std::size_t size = 3) {
    constexpr std::size_t largest_set = 100;
    check_range("the array size", size, at_least(1));
    std::vector<SearchArray> arrays;
    for (const auto& members : stimuli.sets()) {
        if (members.size() <= size || members.size() > largest_set) {
            refuse("set '", stimuli[members[0]].set, "' has ", members.size(),
                   " patterns, but arrays of ", size, " need sets of ", size + 1, " to ",
                   largest_set);
        }
        for (const std::size_t sample : members) {
            std::vector<std::size_t> mates = members;
            std::erase(mates, sample);
            const double half = stimuli[sample].frequency / 2;
            detail::add_arrays({sample, {}, half}, mates, size, arrays);
            detail::add_arrays({sample, {sample}, half}, mates, size - 1, arrays);
        }
    }
    return arrays;
}

/// The human experiment: each of those trials with 0, 1 and 2 further distractors, drawn once from
/// other sets of the sample's frequency.
inline std::vector<SearchArray> experiment_arrays(const Stimuli& stimuli, Random& random) {
    constexpr std::size_t most_others = 2;
    std::map<double, std::vector<std::size_t>> by_frequency;
    for (std::size_t i = 0; i < stimuli.size(); ++i) {
        by_frequency[stimuli[i].frequency].push_back(i);
    }
    std::vector<SearchArray> arrays;
    for (SearchArray base : within_set_arrays(stimuli)) {
        const Stimulus& sample = stimuli[base.sample];
        const std::size_t set = stimuli.set_of(base.sample);
        const auto& pool = by_frequency[sample.frequency];
        std::size_t others = pool.size();
        for (const std::size_t member : stimuli.sets()[set]) {
            others -= stimuli[member].frequency == sample.frequency ? 1U : 0U;
        }
        if (others < most_others) {
            refuse("pattern '", sample.id, "' needs ", most_others,
                   " distractors of its frequency, ", sample.frequency,
                   ", from other sets, but there are ", others);
        }
        base.weight /= most_others + 1;
        for (std::size_t extra = 0; extra <= most_others; ++extra) {
            auto& candidates = arrays.emplace_back(base).candidates;
            while (candidates.size() < base.candidates.size() + extra) {
                const std::size_t other = pool[random.below(pool.size())];
                if (stimuli.set_of(other) != set && other != candidates.back()) {
                    candidates.push_back(other);
                }
            }
        }
    }
    return arrays;
}

}  // namespace popout::inline POPOUT_ISA
