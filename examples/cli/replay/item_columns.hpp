// Which columns of a table of items hold what.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "cli/io/table_reader.hpp"
#include "cli/study/model_options.hpp"

namespace cli {

/// What names a trial, from the outside in.
enum Level : std::uint8_t { subject_level, session_level, block_level, trial_level };
inline constexpr std::array levels{subject_level, session_level, block_level, trial_level};
inline constexpr std::array level_names{"subject", "session", "block", "trial"};

TableReader open_item_table(const std::filesystem::path& file);

struct ItemColumns {
    ItemColumns(const TableReader& table, bool with_size, Notes& notes);

    /// Adds x and y, which activations need only if places are learned.
    void require_places(const TableReader& table);

    std::array<std::optional<Column>, levels.size()> labels;
    Column target;
    /// f1 … fN; or orientation, colour and perhaps size.
    std::vector<Column> features;
    std::vector<Column> place;  ///< x and y, or neither.
    bool activations = false;
    bool colour_is_hue = false;
};

}  // namespace cli
