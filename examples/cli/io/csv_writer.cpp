#include "cli/io/csv_writer.hpp"

#include <csv.h>

#include <algorithm>
#include <stdexcept>

#include "cli/io/numbers.hpp"
#include "popout/detail/check.hpp"

namespace cli {
namespace {

/// Whether a spreadsheet would evaluate the text. A signed number and a lone sign are harmless.
bool is_formula(std::string_view text) {
    for (const char first : text) {
        if (first == '=' || first == '@') return text.size() > 1;
        if (first == '+' || first == '-') return text.size() > 1 && !parse_number(text);
        if (static_cast<unsigned char>(first) > ' ') break;
    }
    return false;
}

/// Semicolons and tabs count, since spreadsheets in some locales split at them.
bool needs_quotes(std::string_view text) {
    return text.starts_with(' ') || text.ends_with(' ') ||
           std::ranges::any_of(text, [](unsigned char byte) {
               return byte == ',' || byte == '"' || byte == ';' || byte < ' ';
           });
}

}  // namespace

CsvWriter::CsvWriter(OutputFolder& out, const std::string& name,
                     const std::vector<std::string>& header)
    : file_(out.open(name)), width_(header.size()) {
    for (const std::string& column : header) put(column);
    end_row();
}

CsvWriter& CsvWriter::copy(const TableReader& table, std::span<const Column> columns) {
    for (const Column column : columns) {
        if (table.has_decimal_comma(column)) {
            std::string pointed(table.text(column));
            std::ranges::replace(pointed, ',', '.');
            put(pointed);
        } else {
            put(table.text(column));
        }
    }
    return *this;
}

void CsvWriter::put(std::string_view text) {
    if (is_formula(text)) return put(popout::text('\'', text));
    file_.advance_to(start_cell(0));
    // Unquoted, the empty cell of a one-column table would be a blank line, which readers skip.
    if (!needs_quotes(text) && (width_ > 1 || !text.empty())) return file_.write(text);
    std::string quoted(2 * text.size() + 2, '\0');
    quoted.resize(
        csv_write(quoted.data(), quoted.size(), text.empty() ? "" : text.data(), text.size()));
    file_.write(quoted);
}

void CsvWriter::end_row() {
    if (cells_ != width_) {
        throw std::logic_error(popout::text(file_.destination().string(), ": a row has ", cells_,
                                            " cells, but the header has ", width_));
    }
    cells_ = 0;
    file_.write("\n");
}

}  // namespace cli
