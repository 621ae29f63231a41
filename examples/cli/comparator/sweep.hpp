// Many readings on the same seeds, in one table and one plot.
#pragma once

#include "cli/comparator/training.hpp"
#include "cli/report/report.hpp"

namespace cli::comparator {

/// Each row of options.readings with each combination of options.sweep, on top of `base`. Then,
/// if options.confirm is not 0, the one that reverses most beyond chance on so many fresh seeds.
void run_sweep(Report& report, const Options& options, const Reading& base,
               const PatternTable* table, const Seeds& seeds);

}  // namespace cli::comparator
