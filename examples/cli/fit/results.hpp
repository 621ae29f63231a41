// Every model fitted to every unit.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/fit/fit_unit.hpp"

namespace cli {

struct FitResults {
    const FitPlan& plan;
    const TrialLog& log;
    std::vector<Unit> units;
    std::vector<std::vector<UnitFit>> fits;  ///< By model, then unit.

    [[nodiscard]] std::span<const popout::Session> sessions(std::size_t unit) const {
        return std::span(log.sessions).subspan(units[unit].first, units[unit].count);
    }

    /// Whether there are held-out trials to judge by. If not, the fitted ones must serve.
    [[nodiscard]] bool judged_held_out() const;

    /// Calls visit(person, session, prediction) with the study's own model.
    template <class Visit>
    void for_each_person(Visit visit) const {
        for (std::size_t unit = 0; unit < units.size(); ++unit) {
            for (std::size_t i = 0; i < units[unit].count; ++i) {
                const std::size_t person = units[unit].first + i;
                visit(log.people[person], log.sessions[person], fits[0][unit].predictions[i]);
            }
        }
    }

    /// What tables call a group's task: its person's or, if the study has none, the group.
    [[nodiscard]] const std::string& task(const Person& person, std::size_t group) const {
        return person.task.empty() ? log.groups[group] : person.task;
    }
};

/// A name from a log, fit for a plot or a page: valid UTF-8, on one line, and not too long.
std::string shown_name(std::string_view name);

FitResults fit_all(const FitPlan& plan, const TrialLog& log, std::size_t threads, bool imitate);

/// Parameters that are not identified or lie on a bound, and searches that ran out of steps.
Notes warnings_on(const FitResults& results);

}  // namespace cli
