// A table of items, read once and held in memory, since its rows may come in any order.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <stdexcept>
#include <string>
#include <vector>

#include "cli/model/model_spec.hpp"
#include "cli/replay/item_columns.hpp"
#include "cli/replay/labels.hpp"

namespace cli {

inline constexpr std::size_t max_item_lines = 1'000'000'000;

/// A row without features stands for an empty display.
enum class RowKind : std::uint8_t { distractor, target, empty };

struct ItemRow {
    std::uint32_t line;
    std::uint32_t bytes;  ///< Of its text.
    float x;              ///< In cells.
    float y;
    RowKind kind;
};

using TrialLabels = std::array<std::uint32_t, levels.size()>;

/// Consecutive rows with the same labels: in a tidy table, a trial.
struct Stretch {
    TrialLabels labels;
    std::uint32_t first;
    std::uint32_t end;
};

struct ItemTable {
    std::string file;
    Names header;
    ItemColumns columns;
    std::array<Labels, levels.size()> labels{};
    // Deques grow without copying, and so without a peak of twice their size.
    std::deque<ItemRow> rows{};
    std::deque<float> features{};    ///< Row after row.
    std::deque<std::string> text{};  ///< The rows as CSV, end to end, in pieces of whole rows.
    std::vector<Stretch> stretches{};

    /// "a/12": the labels that the table has columns for.
    [[nodiscard]] std::string name(const TrialLabels& trial) const;

    template <class... Parts>
    [[noreturn]] void fail(std::size_t row, Column column, const Parts&... parts) const {
        popout::refuse(file, ':', rows[row].line, ':', column.index + 1, ": ",
                       popout::text(parts...));
    }

    /// Calls something that knows nothing of files, and puts a cell's place before its refusal.
    template <class Call>
    void blame(std::size_t row, Column column, Call&& call) const {
        try {
            call();
        } catch (const std::invalid_argument& error) {
            fail(row, column, error.what());
        }
    }
};

/// Reads the rest of the table. `cell` is the side of a cell in the units of x and y.
ItemTable read_item_table(TableReader& table, const ItemColumns& columns, const ModelSpec& model,
                          double cell, Notes& notes);

}  // namespace cli
