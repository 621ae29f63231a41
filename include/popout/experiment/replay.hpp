// Running an observer over displays that the user gives, in order.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "popout/observer.hpp"

namespace popout::inline POPOUT_ISA {

/// How many displays of a block a rival model is shown before it.
inline constexpr std::size_t instruction_examples = 64;

/// Calls take(trial) for up to instruction_examples of the trials for which has_target(trial),
/// spread evenly over the block.
template <class HasTarget, class Take>
void choose_examples(std::size_t trials, HasTarget has_target, Take take) {
    std::size_t candidates = 0;
    for (std::size_t trial = 0; trial < trials; ++trial) candidates += has_target(trial) ? 1U : 0U;
    std::size_t credit = 0;
    for (std::size_t trial = 0; trial < trials; ++trial) {
        if (!has_target(trial)) continue;
        credit += instruction_examples;
        if (credit < candidates) continue;
        credit -= candidates;
        take(trial);
    }
}

/// One block of trials. A rival model is first told the task by the block's own displays.
template <class AnyObserver>
std::vector<Outcome> replay(AnyObserver& observer, std::span<const Display> displays) {
    if (observer.needs_instruction()) {
        std::vector<Example<typename AnyObserver::Scalar>> examples;
        choose_examples(
            displays.size(), [&](std::size_t trial) { return !displays[trial].targets().empty(); },
            [&](std::size_t trial) { examples.push_back(observer.example(displays[trial])); });
        observer.instruct(examples);
    }
    std::vector<Outcome> outcomes;
    outcomes.reserve(displays.size());
    for (const Display& display : displays) outcomes.push_back(observer.observe(display));
    return outcomes;
}

}  // namespace popout::inline POPOUT_ISA
