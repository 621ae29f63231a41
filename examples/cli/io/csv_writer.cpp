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

std::string as_cell(std::string_view text) {
    if (is_formula(text)) return as_cell(popout::text('\'', text));
    if (!needs_quotes(text)) return std::string(text);
    std::string quoted(2 * text.size() + 2, '\0');
    quoted.resize(csv_write(quoted.data(), quoted.size(), text.data(), text.size()));
    return quoted;
}

std::string with_decimal_point(const TableReader& table, Column column) {
    std::string text(table.text(column));
    if (table.has_decimal_comma(column)) std::ranges::replace(text, ',', '.');
    return text;
}

/// Whether no cell of a row without quotes would change in being written.
bool is_tidy(std::string_view line, const TableReader& table) {
    unsigned char unusual = 0;
    for (const char byte : line) {
        unusual |=
            static_cast<unsigned char>(byte == ';' || static_cast<unsigned char>(byte) <= ' ');
    }
    for (std::size_t i = 0; i < table.header().size(); ++i) {
        if (is_formula(table.text({i}))) return false;
    }
    return unusual == 0;
}

}  // namespace

void append_row(std::string& csv, const TableReader& table) {
    if (const auto line = table.plain_row(); line && is_tidy(*line, table)) {
        csv += *line;
        return;
    }
    for (std::size_t i = 0; i < table.header().size(); ++i) {
        if (i > 0) csv += ',';
        const std::string_view text = table.text({i});
        if (is_formula(text) || needs_quotes(text)) {
            csv += as_cell(with_decimal_point(table, {i}));
        } else {
            csv += text;
        }
    }
}

CsvWriter::CsvWriter(OutputFolder& out, const std::string& name,
                     const std::vector<std::string>& header)
    : file_(out.open(name)), width_(header.size()) {
    for (const std::string& column : header) put(column);
    end_row();
}

CsvWriter& CsvWriter::copy(const TableReader& table, std::span<const Column> columns) {
    for (const Column column : columns) put(with_decimal_point(table, column));
    return *this;
}

CsvWriter& CsvWriter::paste(std::string_view cells, std::size_t count) {
    file_.advance_to(start_cell(0));
    file_.write(cells);
    cells_ += count - 1;
    return *this;
}

void CsvWriter::put(std::string_view text) {
    // Unquoted, the empty cell of a one-column table would be a blank line, which readers skip.
    if (width_ == 1 && text.empty()) {
        paste("\"\"", 1);
    } else if (is_formula(text) || needs_quotes(text)) {
        paste(as_cell(text), 1);
    } else {
        paste(text, 1);
    }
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
