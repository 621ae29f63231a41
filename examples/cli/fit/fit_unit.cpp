#include "cli/fit/fit_unit.hpp"

#include <algorithm>
#include <functional>
#include <optional>

#include "cli/fit/free_parameters.hpp"
#include "cli/io/names.hpp"
#include "cli/model/model.hpp"

namespace cli {
namespace {

using ModelObjective = popout::Objective<Model>;

/// Keyed by name, so that a person's fit does not depend on who else is in the folder.
std::uint64_t seed_for(const FitPlan& plan, const Unit& unit) {
    std::uint64_t seed = plan.seed;
    for (const char c : label_key(unit.subject) + '\n' + label_key(unit.task)) {
        seed = popout::Random(seed, static_cast<unsigned char>(c)).next();
    }
    return seed;
}

/// Percentile intervals, in place of those from the curvature.
void bootstrap(ModelObjective& objective, const Problem& problem, const Minimum& best,
               std::size_t samples, popout::Random& random, std::vector<Uncertainty>& intervals) {
    std::vector<std::vector<double>> found(intervals.size());
    for (std::size_t sample = 0; sample < samples; ++sample) {
        objective.resample(&random);
        const Minimum again = refine(problem, best.values);
        for (std::size_t i = 0; i < found.size(); ++i) found[i].push_back(again.values[i]);
    }
    objective.resample(nullptr);
    const auto tail = static_cast<std::size_t>(0.025 * static_cast<double>(samples - 1));
    for (std::size_t i = 0; i < found.size(); ++i) {
        std::ranges::sort(found[i]);
        intervals[i].low = found[i][tail];
        intervals[i].high = found[i][samples - 1 - tail];
    }
}

/// Enough that the simulation's noise is small beside the data's.
std::size_t passes_for(std::span<const popout::Session> sessions) {
    std::size_t trials = 1;
    for (const popout::Session& session : sessions) trials += session.trials.size();
    return std::clamp<std::size_t>(600'000 * sessions.size() / trials, 16, 256);
}

UnitFit fit_sessions(const FitPlan& plan, ModelSpec model, const Unit& unit,
                     std::span<const popout::Session> sessions, bool imitate) {
    const Freedom freedom = choose_freedom(plan, model, sessions);
    model.values = freedom.values;
    const std::uint64_t seed = seed_for(plan, unit);
    const auto objective_with = [&](std::size_t draws) {
        return ModelObjective(Model(model), sessions, freedom.free,
                              {draws, seed, unit.rt_window, plan.by_quantiles});
    };
    ModelObjective objective = objective_with(plan.draws);
    const Problem problem{std::ref(objective),
                          [&]() -> const std::vector<double>& { return objective.terms(); },
                          objective.by_likelihood(), freedom.ranges};
    popout::Random random(seed, 0, popout::Purpose::resampling);
    const Minimum best = minimise(problem, plan.starts, random);
    std::vector<Uncertainty> intervals = uncertainty(problem, best.values);
    if (plan.bootstrap > 0) bootstrap(objective, problem, best, plan.bootstrap, random, intervals);

    // Predictions take one pass where the search took hundreds, so they can afford more draws.
    const bool roomy = objective.activations() <= 2e7 && plan.draws <= popout::max_draws / 4;
    const std::size_t other_draws = roomy ? 4 * plan.draws : plan.draws == 1 ? 2 : plan.draws / 2;
    std::optional<ModelObjective> other;
    if (roomy || objective.by_likelihood()) other.emplace(objective_with(other_draws));
    UnitFit fit{
        .free = best.values.size(),
        .by_likelihood = objective.by_likelihood(),
        .converged = best.converged,
        .predictions = (roomy ? *other : objective).predict(best.values, passes_for(sessions))};
    if (fit.by_likelihood) {
        // The loss falls as 1/draws, so two numbers of draws give its size.
        fit.lost_to_draws =
            ((*other)(best.values) - best.misfit) /
            (static_cast<double>(plan.draws) / static_cast<double>(other_draws) - 1);
    }
    if (imitate) fit.imitations = objective.simulate(best.values);
    for (std::size_t i = 0; i < fit.free; ++i) {
        const Uncertainty& interval = intervals[i];
        fit.parameters.push_back({freedom.free[i].name, freedom.free[i].group, best.values[i], true,
                                  interval.low, interval.high, interval.at_bound,
                                  interval.identified});
    }
    for (const popout::Parameter& parameter : freedom.values) {
        if (std::ranges::count(freedom.free, parameter.name, &popout::FreeParameter::name) == 0) {
            fit.parameters.push_back({.name = parameter.name, .value = parameter.value});
        }
    }
    return fit;
}

}  // namespace

std::string Unit::describe() const {
    return popout::text("subject ", quote(subject), task.empty() ? "" : " in " + quote(task));
}

std::vector<Unit> units_of(const TrialLog& log, bool pooled) {
    std::vector<Unit> units;
    for (std::size_t i = 0; i < log.people.size(); ++i) {
        const Person& person = log.people[i];
        if (pooled && i > 0 && person.task == units.back().task) {
            ++units.back().count;
        } else {
            units.push_back({i, 1, pooled ? "all" : person.subject, person.task, person.rt_window});
        }
    }
    for (Unit& unit : units) {
        for (const popout::Session& session :
             std::span(log.sessions).subspan(unit.first, unit.count)) {
            for (const popout::LoggedTrial& trial : session.trials)
                unit.fitted_trials += trial.scored && !trial.held_out ? 1 : 0;
        }
        if (unit.fitted_trials > 0) continue;
        popout::refuse(unit.describe(),
                       " has no trial to fit: each is held out, practice, "
                       "unanswered or outside the RT window; [data.drop] leaves a person out");
    }
    return units;
}

UnitFit fit_unit(const FitPlan& plan, const ModelSpec& model, const Unit& unit,
                 std::span<const popout::Session> sessions, bool imitate) {
    try {
        return fit_sessions(plan, model, unit, sessions, imitate);
    } catch (const std::invalid_argument& error) {
        popout::refuse(unit.describe(), ": ", error.what());
    }
}

}  // namespace cli
