// The report's sections on visual search. Each runs its simulations, and adds figures and claims.
#pragma once

#include <popout/experiment/simulate.hpp>

#include "cli/report/report.hpp"

namespace cli {

/// Mozer & Baldwin's figures 2 and 3.
void report_tasks(Report& report, const popout::SimulationOptions& options);

/// Their two side claims: that neither the saliency equation nor the parameters matter.
void report_robustness(Report& report, const popout::SimulationOptions& options);

/// What the paper leaves out: every model against effects that people show.
void report_effects(Report& report, const popout::SimulationOptions& options);

}  // namespace cli
