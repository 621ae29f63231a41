#include <cctype>

#include "cli/figures/publish.hpp"
#include "cli/figures/sections.hpp"
#include "cli/figures/tasks.hpp"
#include "cli/io/csv_writer.hpp"
#include "cli/io/progress.hpp"

namespace cli {
namespace {

/// One task, as run by each model that it applies to, in the order of the models.
using TaskRuns = std::vector<TaskRun>;

Panel slope_panel(const TaskRun& run) {
    Series series{.label = "T 0°"};
    for (std::size_t i = 0; i < run.values.size(); ++i) {
        add_point(series, run.task->design.conditions[i].distractors[0].item.orientation,
                  run.values[i]);
    }
    return {.x = {.label = "Distractor orientation (°)", .ticks = {0, 15, 30, 45, 60, 75, 90}},
            .y = {.label = "Slope (ms/item)"},
            .series = {series}};
}

Panel set_size_panel(const TaskRun& run) {
    const popout::Design& design = run.task->design;
    Panel panel{.x = {.label = "Set size"}, .y = {.label = "RT (ms)"}};
    for (const std::size_t size : design.set_sizes) {
        panel.x.ticks.push_back(static_cast<double>(size));
    }
    for (const popout::Condition& condition : design.conditions) {
        panel.series.push_back({.label = condition.name});
    }
    for (const popout::DesignCell& cell : run.summary.cells()) {
        add_point(panel.series[cell.condition], static_cast<double>(cell.set_size),
                  rts_of(run.summary, cell));
    }
    return panel;
}

Panel mix_panel(const TaskRun& run) {
    Series series{.label = "T red 0°; D red 60°, yellow 0°"};
    for (std::size_t i = 0; i < run.values.size(); ++i) {
        const popout::Condition& condition = run.task->design.conditions[i];
        const auto red = static_cast<double>(condition.distractors[0].count.value());
        add_point(series, red / static_cast<double>(condition.counted()), run.values[i]);
    }
    return {.x = {.label = "Proportion of red distractors"},
            .y = {.label = "RT (ms)"},
            .series = {series}};
}

Panel belief_panel(const TaskRun& run) {
    Panel panel{.x = {.label = "Feature", .categories = cue_names},
                .y = {.label = "E[ρ₀]", .min = 0}};
    auto value = run.values.begin();
    for (const popout::Condition& condition : run.task->design.conditions) {
        Series series{.label = condition.name + " distractors", .mark = Mark::bars};
        for (std::size_t cue = 0; cue < cue_names.size(); ++cue) {
            add_point(series, static_cast<double>(cue), *value++);
        }
        panel.series.push_back(series);
    }
    return panel;
}

struct TaskView {
    Panel (*panel)(const TaskRun&);
    const char* x;
    const char* y;
    const char* caption;
};

TaskView view_of(Measure measure) {
    switch (measure) {
        case Measure::slope_by_angle:
            return {slope_panel, "orientation", "slope", "The slope of RT against set size."};
        case Measure::rt_by_set_size:
            return {set_size_panel, "set_size", "rt", "Mean RT on target-present trials."};
        case Measure::rt_by_mix:
            return {mix_panel, "proportion_red", "rt", "Mean RT among 24 distractors."};
        case Measure::beliefs:
            break;
    }
    return {belief_panel, "feature", "expected_rate",
            "The firing rate expected of a distractor. The lower it is, the better the cue."};
}

void show_task(Report& report, const std::vector<Contender>& models, const TaskRuns& runs) {
    const Task& task = *runs[0].task;
    const TaskView view = view_of(task.measure);
    Figure figure;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        figure.panels.push_back(view.panel(runs[i]));
        figure.panels.back().title = models[i].name;
    }
    share_y_axis(figure);
    const auto letter = static_cast<char>(std::tolower(task.figure[1]));
    report.subsection(task.title);
    publish(report, popout::text("figure_", task.figure[0], letter), figure,
            {"model", "condition", view.x, view.y},
            popout::text("Figure ", task.figure, ". ", view.caption));
    for (std::size_t i = 0; i < runs.size(); ++i) {
        report.claim({first_paper,
                      popout::text("Figure ", task.figure, " (", models[i].name, "): ", task.claim),
                      runs[i].verdict(), runs[i].measured()});
    }
}

void show_verdicts(Report& report, const std::vector<Contender>& models,
                   const std::vector<TaskRuns>& all) {
    std::vector<std::string> header{"Figure", "Claim"};
    for (const Contender& model : models) header.push_back(model.name);
    std::vector<std::vector<TableCell>> rows;
    for (const TaskRuns& runs : all) {
        std::vector<TableCell> row{runs[0].task->figure, runs[0].task->claim};
        for (const TaskRun& run : runs) {
            row.emplace_back(std::string(verdict_name(run.verdict())), run.verdict());
        }
        row.resize(header.size(), "does not learn");
        rows.push_back(row);
    }
    report.table(header, rows);
}

void write_slopes(OutputFolder& out, const std::vector<Contender>& models,
                  const std::vector<TaskRuns>& all) {
    CsvWriter csv(out, "slopes.csv", {"figure", "model", "condition", "slope", "low", "high"});
    for (const TaskRuns& runs : all) {
        const Task& task = *runs[0].task;
        if (!task.has_slopes()) continue;
        for (std::size_t i = 0; i < runs.size(); ++i) {
            for (std::size_t c = 0; c < runs[i].values.size(); ++c) {
                const popout::Estimate slope = popout::estimate(runs[i].values[c]);
                csv.row(task.figure, models[i].name, task.design.conditions[c].name, slope.mean,
                        slope.low, slope.high);
            }
        }
    }
}

std::vector<TaskRuns> run_every_task(const std::vector<Contender>& models,
                                     const popout::SimulationOptions& options) {
    Progress progress("Figures 2 and 3", paper_tasks().size());
    std::vector<TaskRuns> all;
    for (const Task& task : paper_tasks()) {
        TaskRuns& runs = all.emplace_back();
        for (const Contender& model : models) {
            if (task.measure == Measure::beliefs && model.spec.guidance != "egs") break;
            runs.push_back(run_task(task, model.spec, options));
        }
        progress.advance();
    }
    return all;
}

}  // namespace

void report_tasks(Report& report, const popout::SimulationOptions& options) {
    std::vector<Contender> models = front_ends();
    models.push_back({"Guided Search 2.0", {.guidance = "gs2"}});
    const std::vector<TaskRuns> all = run_every_task(models, options);

    const popout::Design& design = paper_tasks()[0].design;
    report.section(popout::text(first_paper, ": Experience-Guided Search"));
    report.paragraph(
        "Experience-Guided Search (EGS) learns from each trial which features mark targets. The "
        "paper takes its front end from Guided Search 2.0 without giving it, so the default here "
        "is a reconstruction, as is Guided Search 2.0 itself. The second front end (--tuning "
        "cosine --contrast excess) is ours. It was picked for meeting the claims, and so shows "
        "only that they can be met together.");
    show_verdicts(report, models, all);
    report.paragraph(popout::text(
        "In each condition and set size, ", options.observers, " observers run ", design.practice,
        " practice trials and ", design.trials,
        " measured ones. All models see the same displays, and take 25 ms for each place in the "
        "target's rank, so that search in random order has a slope of 12.5 ms/item. Whiskers and "
        "± give 95% intervals over observers; most whiskers are smaller than their points. One "
        "search counts as harder than another if the interval of their difference excludes zero "
        "and the difference is at least ",
        least_slope_difference, " ms/item. A slope under ", steepest_flat_slope,
        " ms/item is flat. T is the target and D the distractors; in T3-D2 the target has three "
        "features and each distractor shares two of them."));
    for (const TaskRuns& runs : all) show_task(report, models, runs);
    write_slopes(report.folder(), models, all);
}

}  // namespace cli
