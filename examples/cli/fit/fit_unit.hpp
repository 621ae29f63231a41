// Fitting one set of parameters: to one person's session or, when pooled, to all of a task's.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <popout/experiment/session_fit.hpp>

#include "cli/fit/fit_plan.hpp"

namespace cli {

/// Consecutive people of a TrialLog.
struct Unit {
    std::size_t first = 0;
    std::size_t count = 1;
    std::string subject;  ///< "all" when pooled.
    std::string task;
    popout::Range rt_window;
    std::size_t fitted_trials = 0;

    [[nodiscard]] std::string task_or_all() const { return task.empty() ? "all" : task; }
    /// "subject '3' in 'conjunction'"
    [[nodiscard]] std::string describe() const;
};

/// Refuses a unit that has nothing to fit.
std::vector<Unit> units_of(const TrialLog& log, bool pooled);

struct FittedParameter {
    std::string name;
    std::optional<std::size_t> group{};
    double value = 0;
    bool free = false;
    double low = popout::missing;  ///< A 95% interval.
    double high = popout::missing;
    bool at_bound = false;
    bool identified = true;
};

struct UnitFit {
    std::vector<FittedParameter> parameters{};  ///< The free ones first.
    std::size_t free = 0;
    bool by_likelihood = false;
    bool converged = true;
    /// About what endless draws would add to the log likelihood. Where it is large, the estimates
    /// are biased towards values under which the draws matter less.
    double lost_to_draws = 0;
    std::vector<popout::Prediction> predictions{};  ///< For each session.
    std::vector<popout::Session> imitations{};      ///< The same trials, answered by the model.
};

/// `sessions` are the unit's own, or imitations of them.
UnitFit fit_unit(const FitPlan& plan, const ModelSpec& model, const Unit& unit,
                 std::span<const popout::Session> sessions, bool imitate = false);

}  // namespace cli
