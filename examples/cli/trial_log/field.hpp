// Where one fact about a trial is found in a log: in a column, in the file's name, or in the study.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/io/table_reader.hpp"
#include "cli/study/setting.hpp"

namespace cli {

/// As ==, but without a call, which matters for a few letters on every row.
inline bool same_text(std::string_view a, std::string_view b) {
    if (a.size() != b.size()) return false;
    for (std::size_t i = 0; i < a.size(); ++i) {
        if (a[i] != b[i]) return false;
    }
    return true;
}

/// A value that a study file expects to find in a log. It matches in any letter case, and a number
/// matches however it is written.
class Literal {
public:
    explicit Literal(std::string written);
    explicit Literal(const Setting& given);

    [[nodiscard]] const std::string& text() const { return text_; }
    [[nodiscard]] const std::optional<double>& number() const { return number_; }
    [[nodiscard]] bool matches(std::string_view cell) const;

private:
    std::string text_;
    std::optional<double> number_;
};

/// Bind it to each file in turn; it then reads from that table's current row.
class Field {
public:
    Field() = default;
    explicit Field(const Setting& given);
    /// As `table` gives it under `key`, or else any column with one of the `usual` names.
    Field(const Setting& table, std::string_view key, Names usual = {});

    static Field required(const std::string& column);

    /// Those of its column, if it is one. Every file must have the column of a given field.
    [[nodiscard]] const Names& names() const { return names_; }
    [[nodiscard]] bool given() const { return given_; }

    void bind(const TableReader& table, const std::filesystem::path& file);

    /// Whether the bound file has it at all.
    explicit operator bool() const { return column_ || constant_; }
    [[nodiscard]] bool is_column() const { return column_.has_value(); }

    /// Whether the current row has a value. The next four refuse a row without one.
    [[nodiscard]] bool filled() const;
    [[nodiscard]] std::string_view text() const;
    [[nodiscard]] double number() const;
    [[nodiscard]] std::size_t whole(const char* what, const popout::Range& range) const;
    [[nodiscard]] bool flag() const;

    /// As text(), but a word such as "none" stands for itself, and an empty cell is "".
    [[nodiscard]] std::string_view label() const;

    /// Refuses the row, with the place of this field's cell before the cause.
    [[noreturn]] void fail(const std::string& cause) const;

private:
    void read_table(const Setting& given);
    [[nodiscard]] const Literal* listed(std::string_view cell) const;
    /// Null where the cell speaks for itself.
    [[nodiscard]] const Literal* meaning() const;

    bool given_ = false;
    Names names_;
    std::string file_pattern_;
    std::vector<std::pair<Literal, Literal>> values_;
    double scale_ = 1;
    double offset_ = 0;

    const TableReader* table_ = nullptr;
    std::optional<Column> column_;
    std::optional<Literal> constant_;
};

}  // namespace cli
