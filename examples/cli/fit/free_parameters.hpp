// Which parameters a fit chooses, and where it starts looking.
#pragma once

#include <span>
#include <vector>

#include <popout/experiment/objective.hpp>

#include "cli/fit/fit_plan.hpp"
#include "cli/fit/optimiser.hpp"

namespace cli {

struct Freedom {
    std::vector<popout::Parameter> values;  ///< Every parameter: its start, or its fixed value.
    std::vector<popout::FreeParameter> free;
    std::vector<SearchRange> ranges;  ///< For each of `free`.
};

Freedom choose_freedom(const FitPlan& plan, const ModelSpec& model,
                       std::span<const popout::Session> sessions);

}  // namespace cli
