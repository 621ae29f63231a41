// --explain: one trial's display, each item's saliency and rank, and the gains behind them.
#pragma once

#include <string>

#include "cli/replay/run_trials.hpp"

namespace cli {

/// The first trial with this label, or the one with this full name.
const ListedTrial& find_trial(const ItemTable& items, const TrialList& list,
                              const std::string& name, Notes& notes);

/// Writes explain.svg, explain_items.csv and explain_gains.csv.
void explain(OutputFolder& out, const ReplayJob& job, const Replayed& results,
             const ModelSpec& model);

}  // namespace cli
