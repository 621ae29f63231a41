// Fitting data that the fitted models themselves made, to see what a fit can be trusted with.
#pragma once

#include <cstddef>
#include <vector>

#include "cli/fit/results.hpp"
#include "cli/io/output_folder.hpp"

namespace cli {

/// Tables for people to read, header first.
struct Recovery {
    std::vector<Names> parameters;
    std::vector<Names> models;  ///< How often each model won on each one's data.
};

/// Fits every model to every model's imitation of each unit. Writes recovery.csv and
/// model_recovery.csv.
Recovery recover(OutputFolder& out, const FitResults& results, std::size_t threads);

}  // namespace cli
