// Tidy CSV, which R and pandas read without options and a spreadsheet opens safely.
#pragma once

#include <charconv>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "cli/io/output_folder.hpp"
#include "cli/io/table_reader.hpp"

namespace cli {

/// Streams rows to a file of an OutputFolder, whose commit() completes it. A cell is text, a number
/// (in the shortest form that reads back exactly), a flag (0 or 1), or an optional of one of these.
/// NaN and an empty optional are written NA.
class CsvWriter {
public:
    CsvWriter(OutputFolder& out, const std::string& name, const std::vector<std::string>& header);

    /// Adds cells to the current row.
    template <class... Cells>
    CsvWriter& add(const Cells&... cells) {
        (put(cells), ...);
        return *this;
    }

    /// Adds cells of the table's current row as they were, but with decimal points for commas.
    CsvWriter& copy(const TableReader& table, std::span<const Column> columns);

    /// Adds `count` cells that are CSV already, as from append_row().
    CsvWriter& paste(std::string_view cells, std::size_t count);

    /// Adds the last cells, if any, and ends the row, which must be as wide as the header.
    template <class... Cells>
    void row(const Cells&... cells) {
        add(cells...);
        end_row();
    }

private:
    void put(std::string_view text);

    template <class Number>
    requires std::is_arithmetic_v<Number>
    void put(Number number) {
        if constexpr (std::floating_point<Number>) {
            if (!std::isfinite(number)) {
                return put(std::isnan(number) ? "NA" : number > 0 ? "Inf" : "-Inf");
            }
            // Many are whole, and those are several times quicker to write as such.
            if (std::abs(number) < 100'000 && number != 0 && number == std::trunc(number)) {
                return put(static_cast<int>(number));
            }
        }
        constexpr std::size_t longest = 32;
        char* place = start_cell(longest);
        file_.advance_to(std::to_chars(place, place + longest, +number).ptr);
    }

    template <class Value>
    void put(const std::optional<Value>& value) {
        value ? put(*value) : put("NA");
    }

    char* start_cell(std::size_t bytes) {
        char* place = file_.reserve(bytes + 1);
        if (cells_++ > 0) *place++ = ',';
        return place;
    }

    void end_row();

    OutputFile& file_;
    std::size_t width_;
    std::size_t cells_ = 0;
};

/// Appends the table's current row as CsvWriter::copy() would write it, without a line ending.
void append_row(std::string& csv, const TableReader& table);

}  // namespace cli
