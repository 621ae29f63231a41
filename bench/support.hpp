// What the benchmarks share.
#pragma once

#include <benchmark/benchmark.h>

#include <cstddef>
#include <cstdint>

#include "popout/display/design.hpp"

namespace bench {

inline void count_items(benchmark::State& state, std::size_t each_iteration) {
    state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(each_iteration));
}

inline std::size_t argument(const benchmark::State& state) {
    return static_cast<std::size_t>(state.range(0));
}

/// A red vertical among green verticals and red horizontals. With a `spread`, in degrees, every
/// distractor has its own orientation.
inline popout::Design conjunction(std::size_t set_size, popout::Grid grid = {}, double spread = 0) {
    using popout::green, popout::red;
    const popout::Variation variation{.orientation = spread};
    return {.conditions = {{.target = {.orientation = 0, .colour = red},
                            .distractors = {{.item = {0, green}, .variation = variation},
                                            {.item = {90, red}, .variation = variation}}}},
            .set_sizes = {set_size},
            .practice = 0,
            .trials = 20'000,
            .grid = grid};
}

}  // namespace bench
