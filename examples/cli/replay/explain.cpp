#include "cli/replay/explain.hpp"

#include "cli/io/csv_writer.hpp"
#include "cli/io/names.hpp"
#include "cli/io/numbers.hpp"
#include "cli/replay/explain_figure.hpp"
#include "cli/study/features.hpp"

namespace cli {
namespace {

void write_explained_items(OutputFolder& out, const ExplainedTrial& trial) {
    Names header{"line", "target", "saliency", "rank"};
    header.insert(header.end(), trial.channels.begin(), trial.channels.end());
    CsvWriter table(out, "explain_items.csv", header);
    for (std::size_t i = 0; i < trial.items.size(); ++i) {
        const ExplainedItem& item = trial.items[i];
        table.add(item.line, item.target, item.saliency, item.rank);
        for (std::size_t c = 0; c < trial.channels.size(); ++c) table.add(trial.seen.maps(i, c));
        table.row();
    }
}

void write_gains(OutputFolder& out, const ExplainedTrial& trial) {
    const Model& observer = trial.seen.observer;
    const bool told = observer.needs_instruction();
    CsvWriter table(out, "explain_gains.csv",
                    told ? Names{"channel", "gain"}
                         : Names{"channel", "on", "off", "distractor_alpha", "distractor_beta",
                                 "target_alpha", "target_beta"});
    const auto gains = observer.gains();
    for (std::size_t c = 0; c < trial.channels.size(); ++c) {
        if (told) {
            table.row(trial.channels[c], observer.task_gains()[c]);
            continue;
        }
        const popout::Beta<> distractor = observer.statistics().belief(popout::Role::distractor, c);
        const popout::Beta<> target = observer.statistics().belief(popout::Role::target, c);
        table.row(trial.channels[c], gains[c].on, gains[c].off, distractor.alpha, distractor.beta,
                  target.alpha, target.beta);
    }
}

}  // namespace

const ListedTrial& find_trial(const ItemTable& items, const TrialList& list,
                              const std::string& name, Notes& notes) {
    const Labels& labels = items.labels[trial_level];
    const std::optional<double> number = labels.all_numbers() ? parse_number(name) : std::nullopt;
    std::vector<const ListedTrial*> found;
    for (const ListedTrial& trial : list.trials) {
        const std::uint32_t label = trial.labels[trial_level];
        if (number ? labels.key(label) == *number
                   : labels.text(label) == name || items.name(trial.labels) == name) {
            found.push_back(&trial);
        }
    }
    if (found.empty()) {
        popout::refuse(items.file, " has no trial ", quote(name),
                       " to explain; its trials run from ",
                       quote(items.name(list.trials.front().labels)), " to ",
                       quote(items.name(list.trials.back().labels)));
    }
    if (found.size() > 1) {
        notes.push_back(popout::text("explaining ", quote(items.name(found[0]->labels)),
                                     ", the first of ", found.size(), " such trials; another is ",
                                     quote(items.name(found[1]->labels))));
    }
    return *found[0];
}

void explain(OutputFolder& out, const ReplayJob& job, const Replayed& results,
             const ModelSpec& model) {
    ExplainedTrial trial{.name = job.items.name(job.explained->labels),
                         .channels = channel_names(model),
                         .seen = *results.snapshot,
                         .has_looks = !job.items.columns.activations};
    for (const std::uint32_t index : job.list.rows_of(*job.explained)) {
        const ItemRow& row = job.items.rows[index];
        if (row.kind == RowKind::empty) continue;
        trial.items.push_back({row.line, row.kind == RowKind::target, results.items[index].saliency,
                               results.items[index].rank});
    }
    write_explained_items(out, trial);
    write_gains(out, trial);
    out.write("explain.svg", render_svg(explain_figure(trial)));
}

}  // namespace cli
