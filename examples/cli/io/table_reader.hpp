// The one reader of every table that the program takes. docs/formats.md describes what it accepts.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/io/line_reader.hpp"
#include "cli/io/row_splitter.hpp"
#include "cli/io/table_layout.hpp"
#include "popout/detail/check.hpp"

namespace cli {

struct Column {
    std::size_t index = 0;
    bool operator==(const Column&) const = default;
};

/// Streams a table row by row. Every error is a std::invalid_argument: "file:line:column: cause".
///
///     TableReader table(path, {{"trial"}, {"rt", "response_time"}});
///     const Column rt = table.column({"rt", "response_time"});
///     while (table.next()) total += table.number(rt);
class TableReader {
public:
    /// The needed columns identify the header. In a file without one they are positions, from "1".
    TableReader(const std::filesystem::path& file, const std::vector<Names>& needed);
    TableReader(LineReader lines, const std::vector<Names>& needed);

    // Columns

    /// The column with the first of the names that the header has, however it is capitalised.
    [[nodiscard]] std::optional<Column> find(const Names& names) const;
    /// The same, refusing the table if there is none.
    [[nodiscard]] Column column(const Names& names) const;
    /// f1, f2, … fN for the prefix "f", or none. A gap in the numbers is refused.
    [[nodiscard]] std::vector<Column> numbered(std::string_view prefix) const;
    /// All columns but those named, to pass through to a CsvWriter.
    [[nodiscard]] std::vector<Column> columns_except(const Names& unwanted = {}) const;
    [[nodiscard]] Names names(std::span<const Column> columns) const;
    [[nodiscard]] const Names& header() const { return header_; }

    // Rows

    /// Moves to the next row that is neither blank nor the header again. False at the end.
    bool next();
    [[nodiscard]] const std::string& file() const { return lines_.name(); }
    /// The line on which the current row starts.
    [[nodiscard]] std::size_t line() const { return line_; }
    [[nodiscard]] std::size_t blank_rows() const { return blank_rows_; }
    /// What has been passed over, for the user: "a.csv: skipped 2 blank rows". Empty if nothing.
    [[nodiscard]] std::string skipped() const;

    /// The current row as written, if it has every column, commas between them and no quotes.
    [[nodiscard]] std::optional<std::string_view> plain_row() const {
        const bool plain = layout_.separator == ',' && row_.size() == header_.size();
        return plain ? row_.unquoted_line() : std::nullopt;
    }

    // Cells of the current row

    /// As written, "NA" included. Valid until next().
    [[nodiscard]] std::string_view text(Column column) const { return row_[column.index]; }
    /// Empty, or NA, N/A, #N/A, NaN, None, null or undefined in any case.
    [[nodiscard]] bool missing(Column column) const;
    /// Finite. This and the next two refuse a missing value.
    [[nodiscard]] double number(Column column) const;
    [[nodiscard]] std::int64_t integer(Column column) const;
    /// 0 or 1, true or false, yes or no, T or F.
    [[nodiscard]] bool flag(Column column) const;
    [[nodiscard]] std::optional<double> optional_number(Column column) const {
        return missing(column) ? std::nullopt : std::optional(number(column));
    }
    [[nodiscard]] bool has_decimal_comma(Column column) const;

    /// Refuses the table, with the place of this cell before the parts.
    template <class... Parts>
    [[noreturn]] void fail(Column column, const Parts&... parts) const {
        popout::refuse(file(), ':', line_, ':', column.index + 1, ": ", popout::text(parts...));
    }

private:
    bool read_row();
    void check_width();
    [[nodiscard]] bool repeats_header() const;
    [[nodiscard]] double unusual_number(Column column) const;
    [[nodiscard]] bool comma_marks_decimals(std::string_view number) const;
    void note_decimal_mark(Column column, char mark) const;
    [[noreturn]] void reject(Column column, std::string_view reason) const;

    LineReader lines_;
    TableLayout layout_;
    RowSplitter row_;
    Names header_;
    Names keys_;
    std::size_t header_line_ = 0;
    std::size_t line_ = 0;
    std::size_t blank_rows_ = 0;
    std::size_t repeated_headers_ = 0;
    std::size_t short_rows_ = 0;
    bool row_waiting_ = false;
    /// Set by the first fraction that is read; the rest must agree with it.
    mutable char decimal_mark_ = 0;
    mutable std::size_t decimal_mark_line_ = 0;
};

}  // namespace cli
