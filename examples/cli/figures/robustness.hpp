// How far the results of the paper's tasks survive a change to the model.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/figures/tasks.hpp"

namespace cli {

/// One model's run of every task, in the paper's order.
using Pattern = std::vector<TaskRun>;

Pattern run_pattern(const ModelSpec& model, const popout::SimulationOptions& options,
                    std::optional<std::size_t> trials = {});

struct Agreement {
    std::size_t parts = 0;            ///< Of claims, that hold in the reference.
    std::size_t kept = 0;             ///< Those of them that also hold after the change.
    std::vector<std::string> lost{};  ///< The figures that the others belong to.
    double correlation = 0;           ///< Of the slopes of all conditions.
    double widest_gap = 0;            ///< Between slopes, in ms an item.
};

Agreement compare(const Pattern& reference, const Pattern& changed);

}  // namespace cli
