#include "cli/fit/results.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <popout/detail/threads.hpp>

#include "cli/io/names.hpp"
#include "cli/io/progress.hpp"

namespace cli {
namespace {

using popout::text;

constexpr std::size_t few_trials = 20;
/// Of log likelihood, to the noise of the draws.
constexpr double tolerable_loss = 20;

/// "a in 3, b in 1": in how many fits each parameter has the fault, commonest first.
template <class Fault>
std::string tally_of(const std::vector<UnitFit>& fits, Fault has_fault) {
    std::map<std::string, std::size_t> counts;
    for (const UnitFit& fit : fits) {
        std::set<std::string> names;
        for (const FittedParameter& parameter : fit.parameters) {
            if (has_fault(parameter)) names.insert(parameter.name);
        }
        for (const std::string& name : names) ++counts[name];
    }
    std::multimap<std::size_t, std::string, std::greater<>> sorted;
    for (const auto& [name, count] : counts) sorted.emplace(count, name);
    std::string list;
    for (const auto& [count, name] : sorted) {
        list += text(list.empty() ? "" : ", ", name, fits.size() > 1 ? text(" in ", count) : "");
    }
    return list;
}

/// Those that some unit has only among its held-out trials.
Names unfitted_groups(const FitResults& results) {
    std::set<std::string> names;
    for (std::size_t unit = 0; unit < results.units.size(); ++unit) {
        std::map<std::size_t, bool> fitted;
        for (const popout::Session& session : results.sessions(unit)) {
            for (const popout::LoggedTrial& trial : session.trials) {
                if (trial.scored) fitted[trial.group] |= !trial.held_out;
            }
        }
        for (const auto& [group, is_fitted] : fitted) {
            if (!is_fitted) names.insert(results.log.groups[group]);
        }
    }
    return {names.begin(), names.end()};
}

}  // namespace

std::string shown_name(std::string_view name) {
    const std::string quoted = quote(name);
    return quoted.substr(1, quoted.size() - 2);
}

bool FitResults::judged_held_out() const {
    return std::ranges::any_of(log.sessions, [](const popout::Session& session) {
        return std::ranges::any_of(session.trials, [](const popout::LoggedTrial& trial) {
            return trial.scored && trial.held_out;
        });
    });
}

FitResults fit_all(const FitPlan& plan, const TrialLog& log, std::size_t threads, bool imitate) {
    FitResults results{plan, log, units_of(log, plan.pooled), {}};
    const std::size_t units = results.units.size();
    results.fits.assign(plan.models.size(), std::vector<UnitFit>(units));
    Progress progress("Fitting", plan.models.size() * units);
    popout::parallel_for(plan.models.size() * units, threads, [&](std::size_t job) {
        const std::size_t model = job / units;
        const std::size_t unit = job % units;
        results.fits[model][unit] = fit_unit(plan, plan.models[model].spec, results.units[unit],
                                             results.sessions(unit), imitate);
        progress.advance();
    });
    return results;
}

Notes warnings_on(const FitResults& results) {
    Notes warnings;
    bool vague = false;
    for (std::size_t model = 0; model < results.fits.size(); ++model) {
        const std::vector<UnitFit>& fits = results.fits[model];
        const auto warn = [&](const char* fault, const std::string& list) {
            if (list.empty()) return;
            warnings.push_back(text(results.plan.models[model].name,
                                    fits.size() > 1 ? text(", of ", fits.size(), " fits") : "",
                                    ": ", fault, ": ", list));
        };
        warn("not identified", tally_of(fits, [](const FittedParameter& parameter) {
                 return !parameter.identified;
             }));
        warn("on a bound",
             tally_of(fits, [](const FittedParameter& parameter) { return parameter.at_bound; }));
        const auto unfinished = std::ranges::count(fits, false, &UnitFit::converged);
        warn("searches that ran out of steps", unfinished > 0 ? text(unfinished) : "");
        const auto biased = std::ranges::count_if(
            fits, [](const UnitFit& fit) { return fit.lost_to_draws > tolerable_loss; });
        warn("fits biased by too few draws",
             biased > 0 ? text(biased, "; raise [fit] draws from ", results.plan.draws) : "");
        for (const UnitFit& fit : fits) {
            vague |= !std::ranges::all_of(fit.parameters, &FittedParameter::identified);
        }
    }
    if (vague) {
        warnings.emplace_back(
            "where a parameter is not identified, other values fit about as well, so do not "
            "interpret it; parameters.csv says where, and [fit] fixed or --pooled can help");
    }
    Names scant;
    for (const Unit& unit : results.units) {
        if (unit.fitted_trials < few_trials) scant.push_back(unit.subject);
    }
    if (!scant.empty()) {
        warnings.push_back(
            text("fewer than ", few_trials, " trials were fitted for ", quote_all(scant)));
    }
    if (const Names groups = unfitted_groups(results);
        !groups.empty() && !results.plan.per_condition.empty()) {
        warnings.push_back(text("in some fits every trial of ", quote_all(groups),
                                " is held out, so its per_condition values are not fitted"));
    }
    return warnings;
}

}  // namespace cli
