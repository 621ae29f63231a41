// Sorting trials into those of high and of low target-to-distractor similarity.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "popout/comparator/arrays.hpp"

namespace popout::inline POPOUT_ISA {

enum class Similarity : std::uint8_t { high, middling, low };

/// By set, as in the paper's simulation: the quarters of the sets with the least and the greatest
/// distance. By array, as in its experiment: a mean distance from the sample to the distractors
/// that is more than one SD from that of all arrays.
enum class SimilarityBins : std::uint8_t { by_set, by_array };

namespace detail {

inline std::vector<Similarity> bin_by_set(const Stimuli& stimuli,
                                          std::span<const SearchArray> arrays) {
    const std::size_t count = stimuli.sets().size();
    std::vector<std::pair<double, std::size_t>> ranked;
    for (std::size_t set = 0; set < count; ++set)
        ranked.emplace_back(stimuli.set_distance(set), set);
    std::sort(ranked.begin(), ranked.end());
    std::vector<Similarity> of_set(count, Similarity::middling);
    for (std::size_t rank = 0; rank < (count + 2) / 4; ++rank) {
        of_set[ranked[rank].second] = Similarity::high;
        of_set[ranked[count - 1 - rank].second] = Similarity::low;
    }
    std::vector<Similarity> bins;
    for (const SearchArray& array : arrays) bins.push_back(of_set[stimuli.set_of(array.sample)]);
    return bins;
}

inline std::vector<Similarity> bin_by_array(const Stimuli& stimuli,
                                            std::span<const SearchArray> arrays) {
    std::vector<double> distances;
    for (const SearchArray& array : arrays) {
        double sum = 0;
        for (const std::size_t item : array.candidates) sum += stimuli.distance(array.sample, item);
        const std::size_t distractors = array.candidates.size() - (array.present() ? 1 : 0);
        distances.push_back(distractors == 0 ? 0 : sum / static_cast<double>(distractors));
    }
    const auto count = static_cast<double>(distances.size());
    const double mean = std::accumulate(distances.begin(), distances.end(), 0.0) / count;
    double variance = 0;
    for (const double distance : distances)
        variance += (distance - mean) * (distance - mean) / count;
    std::vector<Similarity> bins(arrays.size(), Similarity::middling);
    for (std::size_t i = 0; i < bins.size(); ++i) {
        if (std::abs(distances[i] - mean) <= std::sqrt(variance)) continue;
        bins[i] = distances[i] < mean ? Similarity::high : Similarity::low;
    }
    return bins;
}

}  // namespace detail

/// A bin for each array.
inline std::vector<Similarity> bin_similarity(const Stimuli& stimuli,
                                              std::span<const SearchArray> arrays,
                                              SimilarityBins bins = SimilarityBins::by_set) {
    return bins == SimilarityBins::by_set ? detail::bin_by_set(stimuli, arrays)
                                          : detail::bin_by_array(stimuli, arrays);
}

}  // namespace popout::inline POPOUT_ISA
