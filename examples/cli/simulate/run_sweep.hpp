// Runs every observer at every point of a sweep, and hands over the results in a fixed order.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <popout/experiment/summary.hpp>

#include "cli/simulate/shard.hpp"
#include "cli/study/study.hpp"

namespace cli {

/// A measured trial. What describes the target is NaN when there is none.
struct TrialRow {
    std::size_t trial;  ///< From 1, through all of an observer's blocks.
    std::uint32_t block;
    std::uint32_t condition;
    std::uint32_t set_size;
    bool present;
    bool swapped;
    bool answer;
    float rt;
    float inspected;
    float rank;
    float margin;
    float repeats;  ///< How many targets in a row, before this one, looked like it.
    float x;
    float y;
    float orientation;
    float colour;
};

/// Target-present trials by their repeats. The last holds all the longer runs too.
using RepeatTallies = std::array<popout::Tally, 9>;

struct PointResult {
    std::vector<double> values;  ///< Of the sweep's axes.
    popout::Summary summary;
    std::vector<RepeatTallies> repeats;  ///< One for each observer.
};

/// Called one at a time, by point, then observer, then trial, at any thread count.
struct SweepReceiver {
    /// If empty, no trial is kept.
    std::function<void(std::span<const double> values, std::size_t observer,
                       std::span<const TrialRow> rows)>
        trials;
    std::function<void(const PointResult&)> point;
};

struct Workload {
    double measured = 0;
    double with_practice = 0;
};

/// The number of trials in a shard. Refuses one that is past the limits.
Workload workload(const Study& study, const Shard& shard);

void run_sweep(const Study& study, const Shard& shard, std::size_t threads,
               const SweepReceiver& receiver);

}  // namespace cli
