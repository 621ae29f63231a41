#include "cli/figures/tasks.hpp"

#include <algorithm>
#include <utility>

#include "cli/io/paper_studies.hpp"
#include "cli/study/study.hpp"

namespace cli {
namespace {

// Conditions are numbered as in the study files.
using Parts = std::vector<bool>;

bool exceeds(const TaskRun& run, std::size_t greater, std::size_t lesser, double least) {
    return clearly_positive(difference(run.values.at(greater), run.values.at(lesser)), least);
}

bool steeper(const TaskRun& run, std::size_t harder, std::size_t easier) {
    return exceeds(run, harder, easier, least_slope_difference);
}

bool flat(const TaskRun& run, std::size_t condition) {
    return mean_of(run.values.at(condition)) < steepest_flat_slope;
}

Parts falls_with_angle(const TaskRun& run) {
    const bool falls = steeper(run, 0, run.values.size() - 1);
    bool steadily = falls;
    for (std::size_t wider = 1; wider < run.values.size(); ++wider) {
        if (steeper(run, wider, wider - 1)) steadily = false;
    }
    return {falls, steadily};
}

Parts only_steep_item_pops_out(const TaskRun& run) {
    return {flat(run, 0), steeper(run, 1, 0), steeper(run, 2, 0)};
}

Parts dissimilar_is_easier(const TaskRun& run) { return {steeper(run, 0, 1), steeper(run, 2, 3)}; }

Parts tilted_is_easier(const TaskRun& run) { return {steeper(run, 0, 1)}; }

Parts unequally_inefficient(const TaskRun& run) {
    return {!flat(run, 0), !flat(run, 1), steeper(run, 0, 1) || steeper(run, 1, 0)};
}

Parts sparse_is_easier(const TaskRun& run) {
    const double least =
        least_slope_difference * static_cast<double>(run.summary.cells()[0].set_size);
    return {exceeds(run, 3, 1, least), exceeds(run, 3, 5, least)};
}

Parts rarer_is_the_better_cue(const TaskRun& run) {
    constexpr double least = 0.01;
    return {exceeds(run, 0, 1, least), exceeds(run, 3, 2, least)};
}

Parts triples_in_order(const TaskRun& run) {
    return {steeper(run, 0, 1), steeper(run, 1, 2), flat(run, 2)};
}

Task task_from(const char* file, const char* figure, Measure measure,
               Parts (*judge)(const TaskRun&), const char* claim) {
    const Study study = parse_study(paper_study(file), file);
    return {figure, claim, measure, judge, study.title, study.design, study.model.with_size};
}

/// E[ρ₀] of each cue in each condition, averaged over the measured trials.
TaskRun run_for_beliefs(const Task& task, const ModelSpec& model, const popout::Design& design,
                        const popout::SimulationOptions& options) {
    const std::size_t cues = cue_channels.size();
    std::vector means(options.observers, std::vector<RunningMean>(cues * design.conditions.size()));
    const auto note = [&](const popout::SimulatedTrial& trial,
                          const popout::BetaStatistics& learned) {
        for (std::size_t cue = 0; cue < cues; ++cue) {
            means[trial.observer][cues * trial.type.condition + cue].add(
                learned.belief(popout::Role::distractor, cue_channels[cue]).mean());
        }
    };
    TaskRun run{&task, run_design(model, design, options, note)};
    for (std::size_t slot = 0; slot < means[0].size(); ++slot) {
        run.values.push_back(
            sample_of(options.observers, [&](std::size_t i) { return means[i][slot].value(); }));
    }
    return run;
}

}  // namespace

const std::vector<Task>& paper_tasks() {
    using enum Measure;
    static const std::vector<Task> tasks{
        task_from("a", "2A", slope_by_angle, falls_with_angle,
                  "the slope falls as the distractors tilt further from the target"),
        task_from("b", "2B", rt_by_set_size, only_steep_item_pops_out,
                  "the only steep item pops out, and is easier than equally distinct targets"),
        task_from("c", "2C", rt_by_set_size, dissimilar_is_easier,
                  "dissimilar distractors are easier, for a 0° and for a 20° target"),
        task_from("d", "2D", rt_by_set_size, tilted_is_easier,
                  "tilted among vertical is easier than vertical among tilted"),
        task_from("e", "2E", rt_by_set_size, unequally_inefficient,
                  "both conjunctions are inefficient, and unequally so"),
        task_from("f", "2F", rt_by_mix, sparse_is_easier,
                  "search speeds up as either of the target's features becomes sparse"),
        task_from("extremes", "3a", beliefs, rarer_is_the_better_cue,
                  "the feature that is rarer among distractors becomes the better cue"),
        task_from("triple", "3b", rt_by_set_size, triples_in_order,
                  "T3-D2 is harder than T2-D1, which is harder than T3-D1, which is flat"),
    };
    return tasks;
}

Verdict TaskRun::verdict() const {
    const Parts judged = parts();
    return verdict_of(static_cast<std::size_t>(std::ranges::count(judged, true)), judged.size());
}

std::string TaskRun::measured() const {
    const bool beliefs = task->measure == Measure::beliefs;
    const bool times = task->measure == Measure::rt_by_mix;
    const std::size_t each = beliefs ? cue_names.size() : 1;
    std::vector<std::string> listed;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const int decimals = beliefs ? 3 : times ? 0 : 1;
        listed.push_back(popout::text(with_interval(values[i], decimals), " (",
                                      beliefs ? cue_names[i % each] + " in " : "",
                                      task->design.conditions[i / each].name, ')'));
    }
    const char* unit = beliefs ? "E[ρ₀]: " : times ? "RT, ms: " : "ms/item: ";
    return unit + joined(listed, " · ");
}

TaskRun run_task(const Task& task, ModelSpec model, const popout::SimulationOptions& options,
                 std::optional<std::size_t> trials) {
    model.with_size = task.with_size;
    popout::Design design = task.design;
    design.trials = trials.value_or(design.trials);
    if (task.measure == Measure::beliefs) return run_for_beliefs(task, model, design, options);

    TaskRun run{&task, run_design(model, design, options)};
    for (std::size_t condition = 0; condition < design.conditions.size(); ++condition) {
        run.values.push_back(task.measure == Measure::rt_by_mix
                                 ? rts_of(run.summary, run.summary.cells()[condition])
                                 : slopes_of(run.summary, condition));
    }
    return run;
}

std::vector<Contender> front_ends() {
    return {{"EGS, default front end"},
            {"EGS, second front end", {.tuning = "cosine", .contrast = "excess"}}};
}

Sample rts_of(const popout::Summary& summary, const popout::DesignCell& cell) {
    return sample_of(summary.observers(),
                     [&](std::size_t i) { return summary.tally(i, cell).rt(); });
}

}  // namespace cli
