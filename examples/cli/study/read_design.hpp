// A study's design: its top-level keys, conditions and [[block]] tables.
#pragma once

#include <popout/display/design.hpp>

#include "cli/study/read_conditions.hpp"

namespace cli {

/// The most that conditions × set sizes, summed over the blocks, may come to.
inline constexpr std::size_t max_design_cells = 100'000;

/// The top-level keys that read_design() reads.
Setting::Keys design_keys();

/// A valid design, or one without conditions if the study has none.
popout::Design read_design(const Setting& top, const NamedItems& items);

/// The tables that the design's conditions came from, in their order.
std::span<const Setting> condition_tables(const Setting& top);

}  // namespace cli
