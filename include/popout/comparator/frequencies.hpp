// Which sets a simulated participant sees, and which of them often.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

#include "popout/comparator/stimuli.hpp"
#include "popout/detail/random.hpp"

namespace popout::inline POPOUT_ISA {

/// Which half of the sets is frequent. The paper draws it at random, and so confounds frequency
/// with similarity in any one run; the other choices remove that confound or force it.
enum class FrequentSets : std::uint8_t { random, balanced, most_similar, least_similar, none };

inline constexpr double papers_frequency_ratio = 20;

namespace detail {

inline std::vector<std::size_t> shuffled_indices(std::size_t count, Random& random) {
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), std::size_t{0});
    random.shuffle(order);
    return order;
}

}  // namespace detail

/// Gives half of the sets, rounded down, the frequency `ratio`, and the rest 1.
inline void assign_frequencies(Stimuli& stimuli, Random& random,
                               FrequentSets frequent = FrequentSets::random,
                               double ratio = papers_frequency_ratio) {
    check_range("the frequency ratio", ratio, between(1, 1e6));
    const std::size_t count = stimuli.sets().size();
    std::vector<std::size_t> order = detail::shuffled_indices(count, random);
    if (frequent != FrequentSets::random) {
        std::vector<double> distances(count);
        for (const std::size_t set : order) distances[set] = stimuli.set_distance(set);
        std::stable_sort(order.begin(), order.end(),
                         [&](std::size_t a, std::size_t b) { return distances[a] < distances[b]; });
    }
    if (frequent == FrequentSets::least_similar) std::reverse(order.begin(), order.end());

    for (const std::size_t set : order) stimuli.set_frequency(set, 1);
    for (std::size_t i = 0; i < count / 2 && frequent != FrequentSets::none; ++i) {
        // Balanced: one of each two sets that are neighbours in similarity.
        const std::size_t rank = frequent == FrequentSets::balanced ? 2 * i + random.below(2) : i;
        stimuli.set_frequency(order[rank], ratio);
    }
}

/// `count` of the sets, at random. Each participant in the paper saw 16.
inline Stimuli draw_sets(const Stimuli& stimuli, std::size_t count, Random& random) {
    const auto& sets = stimuli.sets();
    check_range("the number of sets to draw", count, between(1, static_cast<double>(sets.size())));
    std::vector<std::size_t> order = detail::shuffled_indices(sets.size(), random);
    order.resize(count);
    std::sort(order.begin(), order.end());
    Stimuli drawn;
    for (const std::size_t set : order) {
        for (const std::size_t member : sets[set]) drawn.add(stimuli[member]);
    }
    return drawn;
}

}  // namespace popout::inline POPOUT_ISA
