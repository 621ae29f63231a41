// Running observers through a design.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "popout/detail/threads.hpp"
#include "popout/display/sequence.hpp"
#include "popout/display/validate_design.hpp"
#include "popout/experiment/replay.hpp"
#include "popout/experiment/summary.hpp"
#include "popout/observer.hpp"

namespace popout::inline POPOUT_ISA {

inline constexpr std::size_t max_observers = 1'000'000;

struct SimulationOptions {
    std::size_t observers = 16;
    std::uint64_t seed = 1;
    std::size_t threads = 0;  ///< 0 uses every core. Results do not depend on it.
};

/// A trial as it is reported to a caller.
struct SimulatedTrial {
    std::size_t observer;
    std::size_t block;
    std::size_t trial;  ///< From 0 in each block, practice included.
    bool practice;
    const TrialType& type;
    const Display& display;
    Outcome outcome;
};

namespace detail {

/// Every example has a target. If looks swap in the task, they alternate in the examples.
template <class AnyObserver>
void instruct(AnyObserver& observer, Design design, Block block, Random random) {
    block.prevalence = 1;
    design.streak = {};
    if (design.swap_probability > 0) design.swap_probability = 1;
    TrialSequence sequence(design, block, random);
    std::vector<Example<typename AnyObserver::Scalar>> examples;
    while (examples.size() < instruction_examples)
        examples.push_back(observer.example(sequence.next()));
    observer.instruct(examples);
}

}  // namespace detail

/// Runs observer number `index`, a copy of `model`, through a valid design, and calls
/// visit(SimulatedTrial, observer) after every trial. The displays depend only on the design, the
/// seed and the index, so that models can be compared on the same trials.
template <class AnyObserver, class Visit>
void simulate_observer(const AnyObserver& model, const Design& design, std::uint64_t seed,
                       std::size_t index, Visit&& visit) {
    const std::vector<Block> blocks = schedule(design);
    AnyObserver observer = model;
    for (std::size_t b = 0; b < blocks.size(); ++b) {
        const Block& block = blocks[b];
        const std::uint64_t key = (std::uint64_t{b} << 32) + index;
        if (block.fresh) observer.resume(model.state());
        observer.seed(seed, key);
        if (observer.needs_instruction())
            detail::instruct(observer, design, block, Random(seed, key, Purpose::instruction));
        TrialSequence sequence(design, block, Random(seed, key, Purpose::displays));
        const std::size_t practice = block.practice.value_or(design.practice);
        const std::size_t end = practice + block.trials.value_or(design.trials);
        for (std::size_t trial = 0; trial < end; ++trial) {
            const Display& display = sequence.next();
            visit(SimulatedTrial{index, b, trial, trial < practice, sequence.type(), display,
                                 observer.observe(display)},
                  std::as_const(observer));
        }
    }
}

/// Runs many observers and keeps only sums, so that memory does not grow with the trials.
/// `visit` is as above; calls for different observers come from different threads.
template <class AnyObserver, class Visit>
Summary simulate(const AnyObserver& model, const Design& design, const SimulationOptions& options,
                 Visit&& visit) {
    check_range("observers", options.observers, between(1, max_observers));
    validate(design);
    Summary summary(design, options.observers);
    parallel_for(options.observers, options.threads, [&](std::size_t index) {
        // Sums are kept apart until the end, so that threads do not write to one cache line.
        std::vector<Tally> tallies(summary.cells().size());
        TrialType last{.set_size = SIZE_MAX};
        Tally* tally = nullptr;
        simulate_observer(
            model, design, options.seed, index,
            [&](const SimulatedTrial& trial, const AnyObserver& observer) {
                if (trial.type != last) {
                    last = trial.type;
                    tally = &tallies[summary.index({last.condition, last.set_size, last.present})];
                }
                if (!trial.practice) tally->add(trial.outcome);
                visit(trial, observer);
            });
        std::copy(tallies.begin(), tallies.end(), summary.tallies(index).begin());
    });
    return summary;
}

template <class AnyObserver>
Summary simulate(const AnyObserver& model, const Design& design,
                 const SimulationOptions& options = {}) {
    return simulate(model, design, options, [](const SimulatedTrial&, const AnyObserver&) {});
}

}  // namespace popout::inline POPOUT_ISA
