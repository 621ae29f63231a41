#include "cli/comparator/inputs.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>
#include <vector>

#include "cli/io/names.hpp"
#include "popout/comparator/weight_table.hpp"

namespace cli::comparator {
namespace {

using popout::text;

/// Puts the place before a refusal that the library makes.
template <class Step>
auto at_line(const TableReader& table, Step step) {
    try {
        return step();
    } catch (const std::invalid_argument& error) {
        popout::refuse(table.file(), ':', table.line(), ": ", std::string(error.what()));
    }
}

/// 10 × set + member, as the paper's characters are numbered.
bool id_names_a_set(const std::string& id) {
    return id.size() > 1 && id.find_first_not_of("0123456789") == std::string::npos &&
           id.back() != '0';
}

void infer_sets(PatternTable& table) {
    const popout::Stimuli read = std::exchange(table.stimuli, {});
    bool by_id = true;
    for (std::size_t i = 0; i < read.size(); ++i) by_id = by_id && id_names_a_set(read[i].id);
    for (std::size_t i = 0; i < read.size(); ++i) {
        popout::Stimulus pattern = read[i];
        pattern.set = by_id ? pattern.id.substr(0, pattern.id.size() - 1) : text(i / 4 + 1);
        table.stimuli.add(std::move(pattern));
    }
    table.notes +=
        text(table.file, ": there is no column 'set', so ",
             by_id ? "an id less its last digit names the set\n" : "each four rows are a set\n");
}

std::string label_in(const TableReader& table, Column column) {
    if (table.text(column).empty()) {
        table.fail(column, "the ", quote(table.header()[column.index]), " is empty");
    }
    return std::string(table.text(column));
}

std::size_t index_in(const TableReader& table, Column column) {
    const std::int64_t index = table.integer(column);
    if (index < 0) table.fail(column, "rows and columns are numbered from 0, but this is ", index);
    return static_cast<std::size_t>(index);
}

}  // namespace

PatternTable read_patterns(TableReader table) {
    const Column id = table.column({"id"});
    const auto set = table.find({"set"});
    const auto frequency = table.find({"frequency"});
    const std::vector<Column> features = table.numbered("f");
    PatternTable read{{}, table.file(), frequency.has_value(), {}};
    while (table.next()) {
        popout::Stimulus pattern{label_in(table, id),
                                 set ? label_in(table, *set) : "",
                                 frequency ? table.number(*frequency) : 1,
                                 {}};
        for (const Column column : features) {
            const double value = table.number(column);
            if (!popout::pattern_feature_range.contains(value)) {
                table.fail(column, "a feature is ", value, ", but must be ",
                           popout::pattern_feature_range.describe());
            }
            pattern.features.push_back(static_cast<float>(value));
        }
        at_line(table, [&] { read.stimuli.add(std::move(pattern)); });
    }
    if (read.stimuli.size() == 0) popout::refuse(table.file(), ": there are no patterns");
    if (const std::string skipped = table.skipped(); !skipped.empty()) read.notes = skipped + '\n';
    if (!set) infer_sets(read);
    return read;
}

void write_patterns(OutputFolder& out, const std::string& name, const popout::Stimuli& stimuli) {
    Names header{"id", "set", "frequency"};
    for (std::size_t i = 1; i <= stimuli.width(); ++i) header.push_back(text('f', i));
    CsvWriter csv(out, name, header);
    for (std::size_t i = 0; i < stimuli.size(); ++i) {
        csv.add(stimuli[i].id, stimuli[i].set, stimuli[i].frequency);
        for (const float feature : stimuli[i].features) csv.add(feature);
        csv.row();
    }
}

popout::ComparatorWeights read_weights(TableReader table, popout::WeightLayout layout) {
    const Column matrix = table.column({"matrix"});
    const Column row = table.column({"row"});
    const Column column = table.column({"column"});
    const Column value = table.column({"value"});
    popout::WeightTable weights(std::move(layout));
    while (table.next()) {
        const std::size_t from = index_in(table, row);
        const std::size_t to = index_in(table, column);
        const double weight = table.number(value);
        at_line(table, [&] { weights.add(table.text(matrix), from, to, weight); });
    }
    return at_line(table, [&] { return std::move(weights).finish(); });
}

}  // namespace cli::comparator
