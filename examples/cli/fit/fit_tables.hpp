// A fit's CSV files, and the table that compares its models.
#pragma once

#include <string>
#include <vector>

#include "cli/fit/results.hpp"
#include "cli/io/output_folder.hpp"

namespace cli {

/// parameters.csv and scores.csv for every model; predictions.csv and quantiles.csv for the first.
void write_fit_tables(OutputFolder& out, const FitResults& results);

/// For people to read, header first: one row a task and model.
std::vector<Names> comparison_table(const FitResults& results);

/// The same for the first model's free parameters: one row a task, parameter and group.
std::vector<Names> parameter_table(const FitResults& results);

/// The rows as text, in columns.
std::string aligned(const std::vector<Names>& rows);

}  // namespace cli
