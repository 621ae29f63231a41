#include "cli/simulate/simulate.hpp"

#include <cmath>
#include <iostream>

#include "cli/io/names.hpp"
#include "cli/io/numbers.hpp"
#include "cli/simulate/plots.hpp"
#include "cli/simulate/tables.hpp"
#include "cli/study/run_record.hpp"

namespace cli {
namespace {

namespace fs = std::filesystem;
using popout::text;

void check_room(const fs::path& folder, double rows) {
    constexpr double least_row_bytes = 38;
    const auto available = static_cast<double>(fs::space(folder).available);
    if (rows * least_row_bytes <= available) return;
    popout::refuse("trials.csv would have ", fixed(rows, 0), " rows, over ",
                   fixed(rows * least_row_bytes / 1e9, 1), " GB, but ", folder.string(), " has ",
                   fixed(available / 1e9, 1), " GB free; --summary-only leaves it out");
}

std::string list_slopes(const Study& study, const popout::Summary& summary) {
    std::string lines;
    const auto& conditions = study.design.conditions;
    for (std::size_t i = 0; i < std::min<std::size_t>(conditions.size(), 20); ++i) {
        std::string slopes;
        for (const bool present : {true, false}) {
            const double slope = summary.slope(i, present).mean;
            if (std::isnan(slope)) continue;
            slopes += text(slopes.empty() ? "" : ", ", fixed(slope, 1), " ms/item ",
                           present ? "present" : "absent");
        }
        if (!slopes.empty()) lines += text(conditions[i].name, ": ", slopes, '\n');
    }
    return lines;
}

void simulate_into(OutputFolder& out, const Study& study, const Shard& shard,
                   const SimulateOptions& options) {
    SimulationTables tables(out, study, !options.summary_only);
    SweepFigure sweep(study);
    Figure figure;
    std::string slopes;
    SweepReceiver receiver;
    if (!options.summary_only) {
        receiver.trials = std::bind_front(&SimulationTables::write_trials, &tables);
    }
    receiver.point = [&](const PointResult& point) {
        tables.write_point(point);
        if (study.sweep.axes.empty()) {
            figure = summary_figure(study, point);
            slopes = list_slopes(study, point.summary);
        } else if (!options.no_plots) {
            sweep.add(point);
        }
    };
    run_sweep(study, shard, options.threads, receiver);
    if (!study.sweep.axes.empty()) figure = sweep.figure();
    if (!options.no_plots && !figure.panels.empty()) out.write("summary.svg", render_svg(figure));
    std::cout << slopes;
}

/// Parts of a design that do less than their author is likely to expect.
void note_idle_parts(const Study& study, Notes& notes) {
    const auto& conditions = study.design.conditions;
    std::vector<bool> shown(conditions.size());
    bool streaks_matter = false;
    for (const popout::Block& block : popout::schedule(study.design)) {
        for (const std::size_t i : block.conditions) {
            shown[i] = true;
            streaks_matter = streaks_matter || block.conditions.size() > 1 ||
                             conditions[i].streak_variation.any();
        }
    }
    Names unlisted;
    Names spread;
    for (std::size_t i = 0; i < conditions.size(); ++i) {
        if (!shown[i]) unlisted.push_back(conditions[i].name);
        if (shown[i] && conditions[i].target_variation.any()) spread.push_back(conditions[i].name);
    }
    if (!unlisted.empty()) notes.push_back("no [[block]] runs " + quote_all(unlisted));
    if (study.design.streak.longest > 1 && !streaks_matter) {
        notes.emplace_back("streak changes nothing without mixed conditions or a streak_spread");
    }
    if (!spread.empty() && has_sequences(study)) {
        notes.push_back("a target with a spread never looks the same twice, so repeats is 0 in " +
                        quote_all(spread));
    }
}

Notes notes_on(const Study& study, const Shard& shard, const SimulateOptions& options) {
    Notes notes = study.notes;
    note_idle_parts(study, notes);
    const std::size_t points = study.sweep.size();
    if (shard.first(points) == shard.end(points)) {
        notes.push_back(text("this shard is empty: ", shard.count, " shards share ", points,
                             points == 1 ? " point, as there is no [sweep]" : " points"));
    }
    if (study.model.response == "competitive") {
        notes.emplace_back(
            "the competitive response has fixed weights, so the model and the items' looks change "
            "only rank and margin; --response learned takes its weights from saliency");
    }
    for (const SweepAxis& axis : study.sweep.axes) {
        note_if_unused(study.model, "the sweep over ", axis.name, notes);
    }
    if (!options.no_plots && study.design.conditions.size() > max_plotted_conditions) {
        notes.push_back(text("lines are plotted for the first ", max_plotted_conditions,
                             " conditions; the tables have them all"));
    }
    return notes;
}

}  // namespace

void run_simulate(const SimulateOptions& options) {
    const Shard shard = Shard::parse(options.shard);
    const std::string source = read_text(options.study, max_study_bytes);
    Study study = parse_study(source, options.study.string(), options.model);
    if (study.design.conditions.empty()) study.top.fail("the study has no [[condition]]");
    study.seed = options.seed.value_or(study.seed);
    study.observers = options.observers.value_or(study.observers);
    const Workload trials = workload(study, shard);
    print_notes(notes_on(study, shard, options));

    const bool own_folder = shard.count > 1 && options.out == SimulateOptions{}.out;
    const fs::path folder = own_folder ? options.out / shard.folder_name() : options.out;
    shard.check_folder(folder);
    if (!options.no_plots) require_gnuplot();
    OutputFolder out(folder, {options.study});
    if (!options.summary_only) check_room(folder, trials.measured);
    out.write("run_study.toml", source);
    out.write("run.toml", text(record_head("simulate", options.study, study.seed),
                               "observers = ", study.observers, '\n', shard.record(), '\n',
                               record_model(study.model, study.sweep)));
    simulate_into(out, study, shard, options);
    shard.check_folder(folder);
    print_notes(out.leftovers({"trials.csv", "repeats.csv", "summary.svg"}));
    out.commit();
    std::cout << "Results are in " << folder.string() << '\n';
}

}  // namespace cli
