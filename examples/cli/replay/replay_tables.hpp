// The CSV files of a replay.
#pragma once

#include "cli/replay/run_trials.hpp"

namespace cli {

/// items.csv: the input's rows, in order, with saliency and rank.
void write_item_results(OutputFolder& out, const ItemTable& items, const Replayed& results,
                        Notes& notes);

/// trials.csv, in the order in which the trials were run.
void write_trial_results(OutputFolder& out, const ReplayJob& job, const Replayed& results);

}  // namespace cli
