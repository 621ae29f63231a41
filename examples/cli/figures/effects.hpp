// The classic experiments that the paper leaves out, run on any model.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "cli/figures/sample.hpp"

namespace cli {

/// Search with absent trials and errors, as in Wolfe, Palmer & Horowitz (2010).
struct SearchEffects {
    Sample present_slope;
    Sample absent_slope;
    Sample misses_at_3;  ///< In percent, by set size.
    Sample misses_at_18;
    Sample misses;  ///< At all set sizes.
    Sample skew;    ///< Of hits' RTs at set size 18.
};

inline constexpr std::size_t priming_lags = 8;

/// Priming of pop-out, as in Gokce et al. (2014). Costs are in ms.
struct PrimingEffects {
    /// Of a target of the other colour 1, 2, … trials back.
    std::array<Sample, priming_lags> colour_cost;
    /// Of a target that is not where the last one was.
    Sample place_cost;
};

/// Two conjunction searches that take turns without warning.
struct TaskChange {
    double lambda;
    Sample settled_rt;  ///< In the second half of a turn.
    Sample cost;        ///< How much slower than that the trials soon after a change are.
};

inline constexpr std::size_t turn_trials = 200;
inline constexpr std::size_t trials_after_change = 10;

struct Effects {
    SearchEffects conjunction;
    SearchEffects rare_targets;  ///< The same with a target on 10% of trials, not 50%.
    SearchEffects unguided;      ///< No channel tells the target apart, as with a 2 among 5s.
    PrimingEffects priming;
    std::vector<TaskChange> changes;  ///< By rising λ. None for a model that is told its task.
};

Effects measure_effects(const ModelSpec& model, const popout::SimulationOptions& options);

/// The models that the report compares.
std::vector<Contender> whole_models();

}  // namespace cli
