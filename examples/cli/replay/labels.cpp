#include "cli/replay/labels.hpp"

#include <algorithm>
#include <cmath>

#include "cli/io/names.hpp"
#include "cli/io/numbers.hpp"

namespace cli {
namespace {

/// Longer numbers would round to one another, so they count as text.
bool is_exact(double number) { return std::abs(number) < 0x1p53; }

}  // namespace

Labels::Labels(std::optional<Column> column) : column_(column) {
    if (!column_) add("1");
}

std::optional<std::pair<std::string, std::string>> Labels::lookalikes() const {
    std::unordered_map<std::string, std::size_t> seen;
    for (std::size_t i = 0; i < size(); ++i) {
        const auto [first, is_new] = seen.try_emplace(
            is_exact(numbers_[i]) ? popout::text('#', numbers_[i]) : name_key(texts_[i]), i);
        if (!is_new) return std::pair(texts_[first->second], texts_[i]);
    }
    return std::nullopt;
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
    if (is_exact(numbers_.back())) ++number_count_;
}

}  // namespace cli
