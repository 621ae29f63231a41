#include "cli/replay/item_columns.hpp"

#include <popout/features/feature_maps.hpp>

#include "cli/io/names.hpp"

namespace cli {
namespace {

const Names subject_names{"subject", "participant", "subject_id", "participant_id", "subject_nr"};
const Names trial_names{"trial", "trial_number", "trial_index"};
const Names target_names{"target", "is_target"};

}  // namespace

TableReader open_item_table(const std::filesystem::path& file) {
    return TableReader(file, {trial_names, target_names});
}

ItemColumns::ItemColumns(const TableReader& table, bool with_size, Notes& notes)
    : labels{table.find(subject_names), table.find({"session"}), table.find({"block"}),
             table.column(trial_names)},
      target(table.column(target_names)),
      activations(table.find({"f1"}) || (table.find({"f2"}) && !table.find({"orientation"}))) {
    if (!labels[subject_level]) {
        const std::string advice = suggestion("subject", table.header());
        if (!advice.empty()) {
            notes.push_back("there is no column 'subject', so one observer sees every row" +
                            advice);
        }
    }
    if (activations) {
        features = table.numbered("f");
        if (features.size() > popout::max_channels) {
            table.fail(features[popout::max_channels], "there are ", features.size(),
                       " channels, but the limit is ", popout::max_channels);
        }
        if (with_size) popout::refuse("--size needs a table of bars, not of activations");
        if (table.find({"orientation"})) {
            notes.emplace_back("the model sees the activations f1 and on, not the orientations");
        }
        return;
    }
    try {
        require_places(table);
        features = {table.column({"orientation"}), table.column({"colour", "hue"})};
    } catch (const std::invalid_argument& error) {
        popout::refuse(error.what(), "\nItems need x, y, orientation and colour, or f1 to fN.");
    }
    colour_is_hue = !table.find({"colour"});
    if (with_size) {
        features.push_back(table.column({"size"}));
    } else if (table.find({"size"})) {
        notes.emplace_back("the column size only passes through; --size lets the model see it");
    }
}

void ItemColumns::require_places(const TableReader& table) {
    place = {table.column({"x"}), table.column({"y"})};
}

}  // namespace cli
