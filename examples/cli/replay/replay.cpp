#include "cli/replay/replay.hpp"

#include <iostream>
#include <utility>

#include "cli/replay/explain.hpp"
#include "cli/replay/replay_tables.hpp"
#include "cli/report/figure.hpp"
#include "cli/study/read_model.hpp"
#include "cli/study/run_record.hpp"

namespace cli {
namespace {

ModelSpec choose_model(const ReplayOptions& options, const ItemColumns& columns, Notes& notes) {
    ModelSpec model{.with_size = options.size,
                    .supplied_channels = columns.activations ? columns.features.size() : 0};
    if (!options.study.empty()) model = read_model(Setting::load(options.study).at("model"), model);
    model = apply_options(options.model, model, notes);
    if (options.size && model.tuning == "circular") {
        popout::refuse("--size needs size channels, which circular tuning does not have");
    }
    return model;
}

std::string record_replay(const ReplayOptions& options, const ReplayJob& job, ModelSpec model) {
    std::string record = record_head("replay", options.file, options.seed);
    record += popout::text("file_order = ", options.file_order ? "true" : "false",
                           "\nsize = ", options.size ? "true" : "false", '\n');
    if (!job.items.columns.place.empty()) {
        const popout::Grid& grid = job.placement.grid;
        record += popout::text("cell = ", options.cell, "\ngrid = [", grid.width, ", ", grid.height,
                               "]\nfree_positions = ", grid.free ? "true" : "false", '\n');
    }
    if (!options.load_observer.empty()) {
        record +=
            popout::text("load_observer = ", toml_string(options.load_observer.string()), '\n');
        model.values = popout::parameters_of(job.observers.model());
    }
    return record + record_model(model);
}

std::string counted(std::size_t count, const char* noun) {
    return popout::text(count, ' ', noun, count == 1 ? "" : "s");
}

}  // namespace

void run_replay(const ReplayOptions& options) {
    popout::check_range("--cell", options.cell, popout::between(1e-6, 1e6));
    const auto grid = options.grid.empty() ? std::nullopt : std::optional(parse_grid(options.grid));
    if (!options.explain.empty()) require_gnuplot();

    Notes notes;
    TableReader table = open_item_table(options.file);
    ItemColumns columns(table, options.size, notes);
    const ModelSpec model = choose_model(options, columns, notes);
    if (model.locations == "learned") columns.require_places(table);
    OutputFolder out(options.out, {options.file, options.study});

    const ItemTable items = read_item_table(table, columns, model, options.cell, notes);
    const TrialList list = list_trials(items, options.file_order, notes);
    const Placement placement = place_items(items, grid, notes);
    const Observers observers(model, items.labels[subject_level], options, out);
    ReplayJob job{items, list, placement, observers};
    if (!options.explain.empty()) job.explained = &find_trial(items, list, options.explain, notes);
    // Before the run, since they may be the reason for its refusal.
    print_notes(std::exchange(notes, {}));

    const Replayed results = run_trials(job, options.threads);
    write_item_results(out, items, results, notes);
    write_trial_results(out, job, results);
    if (job.explained) explain(out, job, results, model);
    out.write("run.toml", record_replay(options, job, model));
    print_notes(notes);
    print_notes(out.leftovers({"explain.svg", "explain_items.csv", "explain_gains.csv"}));
    out.commit();
    std::cout << "Replayed " << counted(items.rows.size(), "row") << " in "
              << counted(list.trials.size(), "trial") << " of "
              << counted(items.labels[subject_level].size(), "subject") << ". Results are in "
              << options.out.string() << '\n';
}

}  // namespace cli
