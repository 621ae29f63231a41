#include "cli/replay/labels.hpp"

#include <algorithm>
#include <cmath>

#include "cli/io/numbers.hpp"

namespace cli {

Labels::Labels(std::optional<Column> column) : column_(column) {
    if (!column_) add("1");
}

std::uint32_t Labels::look_up(const TableReader& table) {
    std::string label(table.text(*column_));
    if (table.has_decimal_comma(*column_)) std::ranges::replace(label, ',', '.');
    const auto found = index_.find(label);
    last_ = found == index_.end() ? static_cast<std::uint32_t>(size()) : found->second;
    if (last_ == size()) add(label);
    last_text_ = texts_[last_];
    return last_;
}

void Labels::add(std::string_view text) {
    index_.emplace(texts_.emplace_back(text), static_cast<std::uint32_t>(size()));
    numbers_.push_back(parse_number(text).value_or(NAN));
    // Longer numbers would round to one another, so they count as text.
    if (std::abs(numbers_.back()) < 0x1p53) ++number_count_;
}

}  // namespace cli
