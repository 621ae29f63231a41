// What the figures and comparator commands both put in their reports.
#pragma once

#include <functional>

#include "cli/comparator/training.hpp"
#include "cli/report/report.hpp"

namespace cli::comparator {

/// Trains the experiment's networks, and adds their figures and the claims that they bear on.
Evidence report_experiment(Report& report, const Experiment& experiment, const Seeds& seeds,
                           const std::function<void(const Training&)>& visit = {});

/// Trains the paper's two other networks, and adds their claims.
void report_controls(Report& report, const Seeds& seeds);

/// Splits the seeds by whether the similar or the dissimilar sets chanced to be the frequent ones.
void report_confound(Report& report, const Evidence& evidence);

}  // namespace cli::comparator
