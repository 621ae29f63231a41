#include "cli/replay/replay_tables.hpp"

#include <algorithm>

#include "cli/io/csv_writer.hpp"

namespace cli {
namespace {

/// An input column that has the name of a result is kept under another.
Names header_with_results(Names header, Notes& notes) {
    for (const std::string result : {"saliency", "rank"}) {
        for (std::string& name : header) {
            if (name != result) continue;
            std::string renamed = "input_" + name;
            while (std::ranges::count(header, renamed) > 0) renamed.insert(0, "input_");
            notes.push_back(popout::text("the column ", name, " is ", renamed, " in items.csv"));
            name = renamed;
            break;
        }
        header.push_back(result);
    }
    return header;
}

}  // namespace

void write_item_results(OutputFolder& out, const ItemTable& items, const Replayed& results,
                        Notes& notes) {
    CsvWriter table(out, "items.csv", header_with_results(items.header, notes));
    auto row = items.rows.begin();
    auto result = results.items.begin();
    for (std::string_view piece : items.text) {
        for (; !piece.empty(); ++row, ++result) {
            table.paste(piece.substr(0, row->bytes), items.header.size())
                .row(result->saliency, result->rank);
            piece.remove_prefix(row->bytes);
        }
    }
}

void write_trial_results(OutputFolder& out, const ReplayJob& job, const Replayed& results) {
    Names header{"subject", "trial",   "set_size",  "present", "answer", "rt",
                 "correct", "targets", "inspected", "rank",    "margin"};
    std::vector<Level> groups;
    for (const Level level : {session_level, block_level}) {
        if (!job.items.columns.labels[level]) continue;
        groups.push_back(level);
        header.emplace_back(level_names[level]);
    }
    CsvWriter table(out, "trials.csv", header);
    for (std::size_t i = 0; i < results.trials.size(); ++i) {
        const auto label = [&](Level level) -> const std::string& {
            return job.items.labels[level].text(job.list.trials[i].labels[level]);
        };
        const TrialResult& trial = results.trials[i];
        const bool present = trial.targets > 0;
        table.add(label(subject_level), label(trial_level), trial.set_size, present, trial.answer,
                  trial.rt, trial.answer == present, trial.targets, trial.inspected, trial.rank,
                  trial.margin);
        for (const Level level : groups) table.add(label(level));
        table.row();
    }
}

}  // namespace cli
