// The tasks of Mozer & Baldwin (2007): running them, and judging what the paper says of each.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/figures/sample.hpp"
#include "cli/report/claim.hpp"

namespace cli {

// The criteria are ours, in ms an item. Search in random order takes 12.5.
inline constexpr double least_slope_difference = 1;
inline constexpr double steepest_flat_slope = 2.5;

/// What a task's figure shows, and its claim is about.
enum class Measure : std::uint8_t { slope_by_angle, rt_by_set_size, rt_by_mix, beliefs };

struct TaskRun;

struct Task {
    std::string figure;  ///< "2A" and so on.
    std::string claim;
    Measure measure;
    /// Whether each part of the claim holds.
    std::vector<bool> (*judge)(const TaskRun&);
    std::string title;
    popout::Design design;
    bool with_size;

    [[nodiscard]] bool has_slopes() const {
        return measure == Measure::slope_by_angle || measure == Measure::rt_by_set_size;
    }
};

/// In the paper's order.
const std::vector<Task>& paper_tasks();

/// The features of figure 3a, and their channels.
inline const std::vector<std::string> cue_names{"vertical", "red"};
inline constexpr std::array<std::size_t, 2> cue_channels{0, 4};

struct TaskRun {
    const Task* task;
    popout::Summary summary;
    /// For each condition, what the claim compares: the slope; or the RT if the set size is fixed;
    /// or E[ρ₀] for each of the cues in turn.
    std::vector<Sample> values{};

    [[nodiscard]] std::vector<bool> parts() const { return task->judge(*this); }
    [[nodiscard]] Verdict verdict() const;
    /// The values in words.
    [[nodiscard]] std::string measured() const;
};

/// `trials` replaces the number of measured trials in each block.
TaskRun run_task(const Task& task, ModelSpec model, const popout::SimulationOptions& options,
                 std::optional<std::size_t> trials = {});

/// Experience-Guided Search on each of the two front ends, the default first.
std::vector<Contender> front_ends();

Sample rts_of(const popout::Summary& summary, const popout::DesignCell& cell);

}  // namespace cli
