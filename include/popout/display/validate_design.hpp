// Checking a whole design before it runs.
#pragma once

#include <cstddef>
#include <vector>

#include "popout/display/design.hpp"
#include "popout/display/generator.hpp"

namespace popout::inline POPOUT_ISA {

/// Refuses a design that some trial could not follow, before any trial is run.
inline void validate(const Design& design) {
    constexpr Range trial_count = between(0, 1e15);
    check_range("the number of conditions", design.conditions.size(), between(1, 1e6));
    check_range("swap_probability", design.swap_probability, unit_interval);
    check_range("the shortest streak", design.streak.shortest, between(1, trial_count.high));
    check_range("the longest streak", design.streak.longest,
                between(static_cast<double>(design.streak.shortest), trial_count.high));
    DisplayGenerator generator(design.grid, design.places);
    Random random;
    for (const Condition& condition : design.conditions) {
        if (design.swap_probability > 0 && condition.distractors.empty()) {
            refuse("condition '", condition.name, "' has no distractor to swap with");
        }
        if (design.set_sizes.empty() && design.blocks.empty() && !condition.fixes_set_size()) {
            refuse("condition '", condition.name, "' needs at least one set size");
        }
    }
    for (const Block& block : schedule(design)) {
        const double prevalence = block.prevalence.value_or(design.prevalence);
        check_range("prevalence", prevalence, unit_interval);
        check_range("practice", block.practice.value_or(design.practice), trial_count);
        check_range("trials", block.trials.value_or(design.trials), between(1, trial_count.high));
        for (const std::size_t index : block.conditions) {
            check_range("a block's condition", index,
                        between(0, static_cast<double>(design.conditions.size() - 1)));
            const Condition& condition = design.conditions[index];
            const std::vector<std::size_t> sizes = set_sizes(block, condition);
            check_range("the number of set sizes", sizes.size(), between(1, max_items));
            for (const std::size_t size : sizes) {
                if (prevalence < 1) generator.draw(condition, size, false, random);
                generator.draw(condition, size, true, random);
            }
            for (const Position at : condition.target_places) {
                const Cell cell = design.grid.cell(at);
                generator.place(random, {&cell, 1});
            }
        }
    }
}

}  // namespace popout::inline POPOUT_ISA
