#include "cli/trial_log/field.hpp"

#include <regex.h>

#include <array>
#include <cmath>

#include "cli/io/names.hpp"
#include "cli/io/numbers.hpp"

namespace cli {
namespace {

std::string spelling(const Setting& given) {
    if (given.is_flag()) return given.flag() ? "true" : "false";
    return given.is_number() ? popout::text(given.number()) : given.text();
}

/// What the pattern's first group matches in the name or, if it has none, the whole pattern.
std::optional<std::string> capture(const std::string& pattern, const std::string& name) {
    regex_t compiled{};
    if (regcomp(&compiled, pattern.c_str(), REG_EXTENDED | REG_ICASE) != 0) {
        popout::refuse(quote(pattern), " is not a POSIX extended regular expression");
    }
    std::array<regmatch_t, 2> found{};
    const bool matched = regexec(&compiled, name.c_str(), found.size(), found.data(), 0) == 0;
    regfree(&compiled);
    if (!matched) return std::nullopt;
    const regmatch_t part = found[found[1].rm_so < 0 ? 0 : 1];
    return std::string(name.begin() + part.rm_so, name.begin() + part.rm_eo);
}

Names column_names(const Setting& given) {
    Names names;
    for (const Setting& name : given.list()) {
        names.push_back(name.is_number() ? popout::text(name.whole(popout::at_least(1)))
                                         : name.text());
    }
    return names;
}

}  // namespace

Literal::Literal(std::string written) : text_(std::move(written)), number_(parse_number(text_)) {
    if (number_ && !std::isfinite(*number_)) number_.reset();
    if (is_word(text_, "true") || is_word(text_, "false")) number_ = is_word(text_, "true");
}

Literal::Literal(const Setting& given) : Literal(spelling(given)) {}

bool Literal::matches(std::string_view cell) const {
    if (cell == text_) return true;
    // A key such as "." has no letters to compare.
    if (!number_) return !name_key(text_).empty() && name_key(cell) == name_key(text_);
    const std::optional<double> with_comma = parse_comma_number(cell);
    return (with_comma ? with_comma : Literal(std::string(cell)).number_) == number_;
}

Field::Field(const Setting& given) : given_(true) {
    if (given.is_flag()) {
        constant_.emplace(given);
    } else if (given.is_table()) {
        read_table(given);
    } else {
        names_ = column_names(given);
    }
}

Field::Field(const Setting& table, std::string_view key, Names usual) : names_(std::move(usual)) {
    if (const Setting* given = table.find(key)) *this = Field(*given);
}

Field Field::required(const std::string& column) {
    Field field;
    field.given_ = true;
    field.names_ = {column};
    return field;
}

void Field::read_table(const Setting& given) {
    given.allow({"column", "file_name", "value", "values", "scale", "offset"});
    const Setting* column = given.find("column");
    const Setting* pattern = given.find("file_name");
    const Setting* value = given.find("value");
    if ((column ? 1 : 0) + (pattern ? 1 : 0) + (value ? 1 : 0) != 1) {
        given.fail(given.key(), " needs exactly one of column, file_name and value");
    }
    if (column) names_ = column_names(*column);
    if (value) constant_.emplace(*value);
    if (pattern) {
        file_pattern_ = pattern->text();
        pattern->blame([&] { return capture(file_pattern_, ""); });
    }
    for (const Setting& entry : given.section("values").entries()) {
        values_.emplace_back(Literal(entry.key()), Literal(entry));
    }
    given.read("scale", scale_, popout::any_finite);
    given.read("offset", offset_, popout::any_finite);
}

void Field::bind(const TableReader& table, const std::filesystem::path& file) {
    table_ = &table;
    if (!names_.empty()) column_ = given_ ? table.column(names_) : table.find(names_);
    if (file_pattern_.empty()) return;
    const auto part = capture(file_pattern_, file.stem().string());
    const Literal* meant = part ? listed(*part) : nullptr;
    if (!part || (!values_.empty() && !meant)) {
        popout::refuse(table.file(), ": the file's name does not match ", quote(file_pattern_),
                       part ? " with one of the listed values" : "");
    }
    constant_ = meant ? *meant : Literal(*part);
}

const Literal* Field::listed(std::string_view cell) const {
    // Nearly every cell is spelt as in the study, which is much quicker to find.
    for (const auto& [written, meant] : values_) {
        if (same_text(written.text(), cell)) return &meant;
    }
    for (const auto& [written, meant] : values_) {
        if (written.matches(cell)) return &meant;
    }
    return nullptr;
}

const Literal* Field::meaning() const {
    if (constant_) return &*constant_;
    if (values_.empty()) return nullptr;
    const std::string_view cell = table_->text(column_.value());
    if (const Literal* meant = listed(cell)) return meant;
    Names known;
    for (const auto& value : values_) known.push_back(value.first.text());
    fail(popout::text(quote(cell), " is not among the study's values for this column: ",
                      quote_all(known), suggestion(cell, known)));
}

bool Field::filled() const {
    if (!column_) return constant_.has_value();
    return !table_->missing(*column_) || listed(table_->text(*column_));
}

std::string_view Field::text() const {
    if (!filled()) [[unlikely]] {
        const std::string_view cell = table_->text(column_.value());
        fail(popout::text(table_->header()[column_->index], " is ",
                          cell.empty() ? "empty" : quote(cell), ", but needs a value"));
    }
    const Literal* meant = meaning();
    return meant ? std::string_view(meant->text()) : table_->text(column_.value());
}

std::string_view Field::label() const {
    return column_ && !filled() ? table_->text(*column_) : text();
}

double Field::number() const {
    const Literal* meant = meaning();
    if (meant && !meant->number()) fail(quote(meant->text()) + " is not a number");
    return offset_ + scale_ * (meant ? meant->number().value() : table_->number(column_.value()));
}

std::size_t Field::whole(const char* what, const popout::Range& range) const {
    const double value = number();
    if (!range.contains(value) || value != std::trunc(value)) {
        fail(popout::text(what, " is ", value, ", but must be a whole number ", range.describe()));
    }
    return static_cast<std::size_t>(value);
}

bool Field::flag() const {
    const Literal* meant = meaning();
    if (!meant) return table_->flag(column_.value());
    if (meant->number() != 0 && meant->number() != 1) {
        fail(quote(meant->text()) + " is neither true nor false");
    }
    return meant->number() == 1;
}

void Field::fail(const std::string& cause) const {
    if (column_) table_->fail(*column_, cause);
    popout::refuse(table_->file(), ':', table_->line(), ": ", cause);
}

}  // namespace cli
