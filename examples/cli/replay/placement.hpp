// The grid on which a table's items stand.
#pragma once

#include <string>

#include <popout/display/grid.hpp>

#include "cli/replay/item_table.hpp"

namespace cli {

struct Placement {
    popout::Grid grid{};
    popout::Position origin{};  ///< Where the grid's first cell is, in the table's cells.

    [[nodiscard]] popout::Position of(const ItemRow& row) const {
        return {row.x - origin.x, row.y - origin.y};
    }
};

/// From "12x10".
popout::Grid parse_grid(const std::string& text);

/// The given grid, or else the paper's, grown and moved until it holds every item. Positions are
/// free if any is not a whole number.
Placement place_items(const ItemTable& items, const std::optional<popout::Grid>& given,
                      Notes& notes);

}  // namespace cli
