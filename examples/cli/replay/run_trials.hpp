// Running each subject's observer through their trials.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "cli/replay/observers.hpp"
#include "cli/replay/placement.hpp"
#include "cli/replay/trial_order.hpp"

namespace cli {

/// NaN for the row of an empty display.
struct ItemResult {
    float saliency;
    float rank;
};

struct TrialResult {
    std::uint32_t set_size;
    std::uint32_t targets;
    bool answer;
    float rt;
    float inspected;
    float rank;  ///< NaN if there is no target.
    float margin;
};

/// A trial as the model saw it, and the observer that met it.
struct Snapshot {
    Model observer;
    popout::Display display;
    Model::Maps maps;
};

struct Replayed {
    std::vector<ItemResult> items;    ///< By row.
    std::vector<TrialResult> trials;  ///< In the order of the list.
    std::optional<Snapshot> snapshot{};
};

struct ReplayJob {
    const ItemTable& items;
    const TrialList& list;
    const Placement& placement;
    const Observers& observers;
    const ListedTrial* explained = nullptr;  ///< Gets the snapshot.
};

/// Results do not depend on the number of threads.
Replayed run_trials(const ReplayJob& job, std::size_t threads);

}  // namespace cli
