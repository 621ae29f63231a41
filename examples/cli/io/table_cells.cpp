// TableReader: cells as numbers and flags.
#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "cli/io/names.hpp"
#include "cli/io/numbers.hpp"
#include "cli/io/table_reader.hpp"

namespace cli {
namespace {

/// Whether the cell is one of the lower-case words, in any case.
bool is_one_of(std::string_view cell, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words,
                               [cell](std::string_view word) { return is_word(cell, word); });
}

/// Most cells are plain whole numbers, which are much quicker to read as such.
[[gnu::always_inline]] inline std::optional<std::int64_t> parse_integer(std::string_view cell) {
    const char* end = cell.data() + cell.size();
    std::int64_t value = 0;
    const auto [stop, error] = std::from_chars(cell.data(), end, value);
    if (error != std::errc{} || stop != end) return std::nullopt;
    return value;
}

}  // namespace

bool TableReader::missing(Column column) const {
    const std::string_view cell = text(column);
    if (cell.empty()) return true;
    if (cell[0] >= '0' && cell[0] <= '9') return false;
    return is_one_of(cell, {"na", "n/a", "#n/a", "nan", "none", "null", "undefined"});
}

double TableReader::number(Column column) const {
    const std::string_view cell = text(column);
    if (const auto whole = parse_integer(cell)) return static_cast<double>(*whole);
    const auto value = parse_number(cell);
    if (!value || !std::isfinite(*value)) return unusual_number(column);
    if (decimal_mark_ != '.' && cell.find('.') != std::string_view::npos) {
        note_decimal_mark(column, '.');
    }
    return *value;
}

double TableReader::unusual_number(Column column) const {
    const std::string_view cell = text(column);
    const auto value = parse_comma_number(cell);
    if (!value) {
        reject(column, cell.starts_with("\u2212") ? "whose minus sign must be a plain hyphen, '-'"
                                                  : "but must be a finite number");
    }
    if (!comma_marks_decimals(cell)) {
        reject(column,
               "where the comma could mark thousands or decimals; save the numbers with a decimal "
               "point and no thousands separator");
    }
    if (decimal_mark_ != ',') note_decimal_mark(column, ',');
    return *value;
}

bool TableReader::has_decimal_comma(Column column) const {
    const std::string_view cell = text(column);
    return std::ranges::find(cell, ',') != cell.end() && parse_comma_number(cell) &&
           comma_marks_decimals(cell);
}

bool TableReader::comma_marks_decimals(std::string_view number) const {
    return layout_.decimal_commas || decimal_mark_ == ',' || !comma_may_mark_thousands(number);
}

void TableReader::note_decimal_mark(Column column, char mark) const {
    if (decimal_mark_ != 0) {
        reject(column, popout::text("but line ", decimal_mark_line_, " has '", decimal_mark_,
                                    "' as its decimal mark, so one of them may mark thousands; "
                                    "use one decimal mark and no thousands separator"));
    }
    decimal_mark_ = mark;
    decimal_mark_line_ = line_;
}

std::int64_t TableReader::integer(Column column) const {
    if (const auto whole = parse_integer(text(column))) return *whole;
    const double value = missing(column) ? NAN : number(column);
    if (value != std::trunc(value) || std::abs(value) > 0x1p53) {
        reject(column, "but must be a whole number");
    }
    return static_cast<std::int64_t>(value);
}

bool TableReader::flag(Column column) const {
    const std::string_view cell = text(column);
    if (cell == "0" || cell == "1") return cell == "1";
    if (is_one_of(cell, {"true", "t", "yes", "y"})) return true;
    if (is_one_of(cell, {"false", "f", "no", "n"})) return false;
    if (!missing(column) && (parse_number(cell) || parse_comma_number(cell))) {
        const double value = number(column);
        if (value == 0 || value == 1) return value == 1;
    }
    reject(column, "but must be 0 or 1, or true or false");
}

void TableReader::reject(Column column, std::string_view reason) const {
    fail(column, layout_.has_header ? "" : "column ", header_[column.index], " is ",
         text(column).empty() ? "empty" : quote(text(column)), ", ", reason);
}

}  // namespace cli
