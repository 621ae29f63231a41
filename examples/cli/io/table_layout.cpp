#include "cli/io/table_layout.hpp"

#include <algorithm>
#include <set>
#include <span>
#include <string_view>
#include <utility>

#include "cli/io/names.hpp"
#include "cli/io/numbers.hpp"
#include "cli/io/row_splitter.hpp"
#include "popout/detail/check.hpp"

namespace cli {
namespace {

using Cells = std::vector<std::string>;

/// The row that starts at the first line, or nothing if it is malformed.
Cells split(std::span<const std::string> lines, char separator) {
    RowSplitter row(separator);
    for (const std::string& line : lines) {
        const auto state = row.feed(line);
        if (state == RowSplitter::State::inside_quotes) continue;
        Cells cells(state == RowSplitter::State::complete ? row.filled_size() : 0);
        for (std::size_t i = 0; i < cells.size(); ++i) cells[i] = row[i];
        return cells;
    }
    return {};
}

bool is_position(const Names& names) {
    return !names.empty() && names[0].find_first_not_of("0123456789") == std::string::npos;
}

std::ptrdiff_t count_numbers(const Cells& cells) {
    return std::ranges::count_if(cells, [](const std::string& cell) {
        return parse_number(cell) || parse_comma_number(cell);
    });
}

std::ptrdiff_t count_named(const Cells& cells, const std::vector<Names>& needed) {
    std::set<std::string> keys;
    for (const std::string& cell : cells) keys.insert(name_key(cell));
    return std::ranges::count_if(needed, [&](const Names& names) {
        return std::ranges::any_of(names,
                                   [&](auto& name) { return keys.contains(name_key(name)); });
    });
}

/// A guess at the layout, with how well it fits.
struct Guess {
    TableLayout layout;
    std::ptrdiff_t matches = 0;
    /// Whether the next row is as wide, which a title that mentions the columns seldom is.
    bool table_follows = false;
    std::size_t width = 0;

    [[nodiscard]] auto merit() const { return std::pair(matches, table_follows); }
};

Guess make_guess(std::span<const std::string> lines, const TableLayout& layout,
                 const std::vector<Names>& needed) {
    lines = lines.subspan(layout.lines_above);
    const Cells cells = split(lines, layout.separator);
    Guess guess{layout, layout.has_header ? count_named(cells, needed) : count_numbers(cells)};
    guess.width = cells.size();
    Cells below;
    while (below.empty() && lines.size() > 1 && !cells.empty()) {
        lines = lines.subspan(1);
        below = split(lines.first(1), layout.separator);
    }
    guess.table_follows = cells.size() > 1 && below.size() == cells.size();
    // Any sentence splits at spaces, so that reading needs the rows to agree.
    if (layout.separator == ' ' && !guess.table_follows && !below.empty() &&
        (layout.has_header || guess.matches < std::ssize(cells))) {
        guess.matches = 0;
    }
    return guess;
}

bool shows_decimal_commas(std::span<const std::string> lines, char separator) {
    // Between commas, a quoted "1,2" is as likely to be a list.
    if (separator == ';' || separator == ',') return separator == ';';
    for (std::size_t i = 0; i < lines.size(); ++i) {
        for (const std::string& cell : split(lines.subspan(i, 1), separator)) {
            if (parse_comma_number(cell) && !comma_may_mark_thousands(cell)) return true;
        }
    }
    return false;
}

/// The separator that Excel's "sep=;" line declares, or nothing.
std::string declared_separator(std::string_view line) {
    if (line.starts_with('"')) line.remove_prefix(1);
    if (line.size() < 5 || name_key(line.substr(0, 4)) != "sep=") return "";
    return std::string(line.substr(4, 1));
}

}  // namespace

TableLayout find_layout(const std::string& file, const std::vector<std::string>& lines,
                        const std::vector<Names>& needed) {
    const std::string declared = lines.empty() ? "" : declared_separator(lines[0]);
    const std::string separators = declared.empty() ? "\t;,| " : declared;
    const bool has_header = needed.empty() || !std::ranges::all_of(needed, is_position);
    const std::ptrdiff_t enough = has_header ? std::ssize(needed) : 1;

    Guess best;
    for (std::size_t line = declared.size(); line < lines.size(); ++line) {
        for (const char separator : separators) {
            const Guess guess = make_guess(lines, {separator, line, has_header}, needed);
            if (guess.width > 0 && (best.width == 0 || guess.merit() > best.merit())) {
                best = guess;
            } else if (has_header && guess.merit() == best.merit() && guess.matches == enough &&
                       guess.table_follows && separator != ' ' && best.layout.lines_above == line) {
                popout::refuse(file, ':', line + 1, ":1: the separator is ambiguous: both '",
                               best.layout.separator, "' and '", separator,
                               "' fit; add a first line such as sep=", separator);
            }
        }
        // A lone "id" may be a title; keep looking, in case a wider header follows.
        if (best.matches >= enough && best.width > (has_header ? 1 : 0)) break;
    }
    if (best.width == 0) {
        popout::refuse(file, ":1:1: there is no table in the file",
                       lines.size() < max_header_line ? "" : "'s first lines",
                       ": it is empty, a quote is never closed, or it has more than ", max_columns,
                       " columns");
    }
    best.layout.decimal_commas = shows_decimal_commas(
        std::span(lines).subspan(best.layout.lines_above), best.layout.separator);
    return best.layout;
}

}  // namespace cli
