// A study's [items] and [[condition]] tables.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include <popout/display/condition.hpp>

#include "cli/study/model_options.hpp"
#include "cli/study/setting.hpp"

namespace cli {

inline constexpr std::size_t max_conditions = 10'000;
inline constexpr std::size_t max_distractor_kinds = 1000;

using NamedItems = std::map<std::string, popout::Item>;

NamedItems read_items(const Setting& table);

/// An item's name, or a table of its features. The table may have `other_keys` too.
popout::Item read_item(const Setting& given, const NamedItems& items,
                       const Setting::Keys& other_keys = {});

/// A list of [x, y], each in a cell of the grid.
std::vector<popout::Position> read_places(const Setting& list, const popout::Grid& grid);

std::vector<popout::Condition> read_conditions(std::span<const Setting> tables,
                                               const NamedItems& items, const popout::Grid& grid);

}  // namespace cli
