#include "cli/replay/item_table.hpp"

#include <algorithm>

#include <popout/display/grid.hpp>

#include "cli/io/csv_writer.hpp"
#include "cli/io/names.hpp"
#include "cli/io/numbers.hpp"
#include "cli/study/features.hpp"

namespace cli {
namespace {

constexpr popout::Range usual_numbers = popout::between(-1e6, 1e6);

class ItemReader {
public:
    ItemReader(TableReader& table, ItemTable& items, const ModelSpec& model, double cell)
        : table_(table), items_(items), columns_(items.columns), model_(model), cell_(cell) {}

    /// False for a row that describes no item, such as one of instructions.
    bool read_row() {
        const auto missing = [this](Column column) { return table_.missing(column); };
        const bool empty = std::ranges::all_of(columns_.features, missing) &&
                           std::ranges::all_of(columns_.place, missing);
        if (empty && missing(columns_.target)) return false;
        if (table_.line() > max_item_lines) {
            table_.fail({0}, "the table is longer than the limit of ", max_item_lines, " lines");
        }
        read_labels();
        ItemRow row{static_cast<std::uint32_t>(table_.line()), keep_text(), 0, 0,
                    table_.flag(columns_.target) ? RowKind::target : RowKind::distractor};
        if (empty && row.kind == RowKind::distractor) {
            row.kind = RowKind::empty;
            items_.features.resize(items_.features.size() + columns_.features.size());
        } else {
            if (!columns_.place.empty()) {
                row.x = static_cast<float>(number(columns_.place[0], usual_numbers) / cell_);
                row.y = static_cast<float>(number(columns_.place[1], usual_numbers) / cell_);
            }
            columns_.activations ? read_activations() : read_look();
        }
        items_.rows.push_back(row);
        return true;
    }

private:
    void read_labels() {
        TrialLabels labels{};
        for (const Level level : levels) labels[level] = items_.labels[level].read(table_);
        std::vector<Stretch>& stretches = items_.stretches;
        if (stretches.empty() || stretches.back().labels != labels) {
            for (const Level level : {subject_level, trial_level}) {
                const std::optional<Column>& column = columns_.labels[level];
                // Initials can spell NA, so only an empty cell is no subject.
                if (column && table_.missing(*column) &&
                    (level == trial_level || table_.text(*column).empty())) {
                    table_.fail(*column, "the item has no ", level_names[level]);
                }
            }
            const auto row = static_cast<std::uint32_t>(items_.rows.size());
            stretches.push_back({labels, row, row});
        }
        if (++stretches.back().end - stretches.back().first > popout::max_items) {
            table_.fail(*columns_.labels[trial_level],
                        "the trial has more items than the limit of ", popout::max_items);
        }
    }

    std::uint32_t keep_text() {
        constexpr std::size_t piece_bytes = std::size_t{1} << 20;
        if (items_.text.empty() || items_.text.back().size() > piece_bytes) {
            items_.text.emplace_back().reserve(piece_bytes + piece_bytes / 16);
        }
        std::string& piece = items_.text.back();
        const std::size_t start = piece.size();
        append_row(piece, table_);
        return static_cast<std::uint32_t>(piece.size() - start);
    }

    void read_activations() {
        for (const Column column : columns_.features) keep(number(column, popout::unit_interval));
    }

    void read_look() {
        keep(number(columns_.features[0], usual_numbers));
        const Column column = columns_.features[1];
        const double colour = columns_.colour_is_hue ? colour_of_hue(number(column, usual_numbers))
                                                     : named(column, colour_names, usual_numbers);
        if (colour < popout::red || colour > popout::blue) {
            blame(column, [&] { check_colour_number(colour); });
            blame(column, [&] { check_colour(colour, model_); });
        }
        keep(colour);
        if (model_.with_size) keep(named(columns_.features[2], size_names, popout::unit_interval));
    }

    void keep(double feature) { items_.features.push_back(static_cast<float>(feature)); }

    [[nodiscard]] double number(Column column, const popout::Range& range) const {
        const double value = table_.number(column);
        if (!range.contains(value)) {
            blame(column, [&] { popout::check_range(items_.header[column.index], value, range); });
        }
        return value;
    }

    /// A number, or a name that stands for its place in the list.
    [[nodiscard]] double named(Column column, const Names& names,
                               const popout::Range& range) const {
        const std::string_view cell = table_.text(column);
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (is_word(cell, names[i])) return static_cast<double>(i);
        }
        if (parse_number(cell) || parse_comma_number(cell)) return number(column, range);
        table_.fail(column, items_.header[column.index], " is ", quote(cell),
                    ", but must be a number or one of ", quote_all(names), suggestion(cell, names));
    }

    template <class Call>
    void blame(Column column, Call call) const {
        try {
            call();
        } catch (const std::invalid_argument& error) {
            table_.fail(column, error.what());
        }
    }

    TableReader& table_;
    ItemTable& items_;
    const ItemColumns& columns_;
    const ModelSpec& model_;
    double cell_;
};

}  // namespace

std::string ItemTable::name(const TrialLabels& trial) const {
    std::string joined;
    for (const Level level : levels) {
        if (!columns.labels[level]) continue;
        joined += popout::text(labels[level].text(trial[level]), level == trial_level ? "" : "/");
    }
    return joined;
}

ItemTable read_item_table(TableReader& table, const ItemColumns& columns, const ModelSpec& model,
                          double cell, Notes& notes) {
    ItemTable items{table.file(), table.header(), columns};
    for (const Level level : levels) items.labels[level] = Labels(columns.labels[level]);
    ItemReader reader(table, items, model, cell);
    std::size_t others = 0;
    while (table.next()) others += reader.read_row() ? 0U : 1U;
    if (items.rows.empty()) table.fail({0}, "the table has no items");
    notes.push_back(table.skipped());
    if (others > 0) {
        notes.push_back(popout::text(table.file(), ": skipped ", others,
                                     others == 1 ? " row" : " rows", " without an item"));
    }
    return items;
}

}  // namespace cli
