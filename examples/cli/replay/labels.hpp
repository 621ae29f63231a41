// The distinct values of a column that names subjects, sessions, blocks or trials.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "cli/io/table_reader.hpp"

namespace cli {

/// Labels are numbered from 0, as they first appear.
class Labels {
public:
    /// Without a column, every row has the label "1".
    explicit Labels(std::optional<Column> column);
    Labels() : Labels(std::nullopt) {}
    Labels(Labels&&) = default;  // Not copied, since the index points into the texts.
    Labels& operator=(Labels&&) = default;

    /// The label of the table's current row.
    std::uint32_t read(const TableReader& table) {
        const bool as_before = !column_ || (size() > 0 && table.text(*column_) == last_text_);
        return as_before ? last_ : look_up(table);
    }

    [[nodiscard]] const std::optional<Column>& column() const { return column_; }
    [[nodiscard]] std::size_t size() const { return numbers_.size(); }
    [[nodiscard]] const std::string& text(std::uint32_t label) const { return texts_[label]; }

    [[nodiscard]] bool all_numbers() const { return number_count_ == size(); }
    [[nodiscard]] bool no_numbers() const { return number_count_ == 0; }

    /// Equal for labels that mean the same, such as 1 and 1.0. Numbers keep their order.
    [[nodiscard]] double key(std::uint32_t label) const {
        return all_numbers() ? numbers_[label] : label;
    }

    /// The first two labels that differ only in case or punctuation, or are the same number.
    [[nodiscard]] std::optional<std::pair<std::string, std::string>> lookalikes() const;

private:
    std::uint32_t look_up(const TableReader& table);
    void add(std::string_view text);

    std::optional<Column> column_;
    std::deque<std::string> texts_;
    std::unordered_map<std::string_view, std::uint32_t> index_;
    std::vector<double> numbers_;
    std::size_t number_count_ = 0;
    std::uint32_t last_ = 0;
    std::string_view last_text_;
};

}  // namespace cli
