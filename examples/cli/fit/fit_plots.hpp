// People against the study's own model: slopes, quantiles and lag curves.
#pragma once

#include "cli/fit/results.hpp"
#include "cli/io/output_folder.hpp"
#include "cli/report/report.hpp"

namespace cli {

/// Writes lags.csv and, with a report, draws the figures into it.
void show_fit(OutputFolder& out, Report* report, const FitResults& results);

}  // namespace cli
