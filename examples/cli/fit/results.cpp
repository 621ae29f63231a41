#include "cli/fit/results.hpp"

#include <algorithm>
#include <map>

#include <popout/detail/threads.hpp>

#include "cli/io/progress.hpp"

namespace cli {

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
    for (std::size_t model = 0; model < results.fits.size(); ++model) {
        using Counts = std::map<std::string, std::size_t>;
        Counts unidentified;
        Counts at_bound;
        std::size_t unfinished = 0;
        for (const UnitFit& fit : results.fits[model]) {
            unfinished += fit.converged ? 0 : 1;
            for (const FittedParameter& parameter : fit.parameters) {
                if (!parameter.identified) ++unidentified[parameter.name];
                if (parameter.at_bound) ++at_bound[parameter.name];
            }
        }
        const std::string of_fits = popout::text("of the ", results.units.size(), " fits of ",
                                                 results.plan.models[model].name);
        const auto warn = [&](const Counts& counts, const char* fault) {
            std::string list;
            for (const auto& [name, count] : counts) {
                list += popout::text(list.empty() ? "" : ", ", name, " (", count, ')');
            }
            if (!list.empty())
                warnings.push_back(popout::text(fault, " in some ", of_fits, ": ", list));
        };
        warn(unidentified, "not identified");
        warn(at_bound, "on a bound");
        if (unfinished > 0) {
            warnings.push_back(popout::text(unfinished, ' ', of_fits, " ran out of steps"));
        }
    }
    return warnings;
}

}  // namespace cli
