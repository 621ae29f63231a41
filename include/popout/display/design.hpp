// An experiment: conditions, set sizes, and the blocks in which they are run.
#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <optional>
#include <vector>

#include "popout/display/condition.hpp"

namespace popout::inline POPOUT_ISA {

/// A stretch of trials. Each streak draws one of its conditions, and each trial a set size.
/// Whatever is left empty is taken from the design.
struct Block {
    std::vector<std::size_t> conditions{};  ///< Indices into the design's conditions.
    std::vector<std::size_t> set_sizes{};
    std::optional<double> prevalence{};
    std::optional<std::size_t> practice{};
    std::optional<std::size_t> trials{};
    bool fresh = false;  ///< Start again with the observer as it was before the first block.
};

/// How many trials in a row keep one condition: any number from `shortest` to `longest`.
struct Streak {
    std::size_t shortest = 1;
    std::size_t longest = 1;
};

struct Design {
    std::vector<Condition> conditions{};
    std::vector<std::size_t> set_sizes{7, 13, 19, 31};  ///< The target counts as an item.
    double prevalence = 1;                              ///< The chance that a target is present.
    std::size_t practice = 100;                         ///< Unmeasured trials before each block.
    std::size_t trials = 1000;                          ///< Measured trials in each block.
    bool mix_conditions = false;
    bool mix_set_sizes = false;
    Streak streak{};
    /// The chance, on each trial, that the target and the first distractor kind exchange looks.
    double swap_probability = 0;
    Grid grid{};
    std::vector<Position> places{};  ///< Where items may stand; anywhere if empty.
    /// One observer's blocks, in order. If empty, whatever is not mixed gets a fresh block.
    std::vector<Block> blocks{};
};

namespace detail {

/// All of the values together, or each on its own.
inline std::vector<std::vector<std::size_t>> groups(const std::vector<std::size_t>& values,
                                                    bool together) {
    if (together) return {values};
    std::vector<std::vector<std::size_t>> singles;
    singles.reserve(values.size());
    for (const std::size_t value : values) singles.push_back({value});
    return singles;
}

inline std::vector<std::size_t> all_conditions(const Design& design) {
    std::vector<std::size_t> indices(design.conditions.size());
    std::iota(indices.begin(), indices.end(), std::size_t{0});
    return indices;
}

}  // namespace detail

/// The blocks that one observer runs, each with its conditions and set sizes filled in.
inline std::vector<Block> schedule(const Design& design) {
    std::vector<Block> blocks = design.blocks;
    for (Block& block : blocks) {
        if (block.conditions.empty()) block.conditions = detail::all_conditions(design);
        if (block.set_sizes.empty()) block.set_sizes = design.set_sizes;
    }
    if (!blocks.empty()) return blocks;

    const auto fixed = [&](std::size_t i) { return design.conditions[i].fixes_set_size(); };
    for (const auto& conditions :
         detail::groups(detail::all_conditions(design), design.mix_conditions)) {
        const bool one_block =
            design.mix_set_sizes || std::all_of(conditions.begin(), conditions.end(), fixed);
        for (const auto& set_sizes : detail::groups(design.set_sizes, one_block)) {
            blocks.push_back({.conditions = conditions, .set_sizes = set_sizes, .fresh = true});
        }
    }
    return blocks;
}

/// The set sizes at which a block shows one of its conditions.
inline std::vector<std::size_t> set_sizes(const Block& block, const Condition& condition) {
    if (condition.fixes_set_size()) return {condition.counted() + 1};
    return block.set_sizes;
}

}  // namespace popout::inline POPOUT_ISA
