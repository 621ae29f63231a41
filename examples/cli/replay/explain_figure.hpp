// The picture of one trial.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/replay/run_trials.hpp"
#include "cli/report/figure.hpp"

namespace cli {

struct ExplainedItem {
    std::uint32_t line;
    bool target;
    float saliency;
    float rank;
};

struct ExplainedTrial {
    std::string name;
    Names channels;
    const Snapshot& seen;
    bool has_looks;                      ///< Activations alone cannot be drawn as bars.
    std::vector<ExplainedItem> items{};  ///< In the order of the display.
};

/// The display, the items' saliency by rank, the gains, and the beliefs that the gains come from.
Figure explain_figure(const ExplainedTrial& trial);

}  // namespace cli
