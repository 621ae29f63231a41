#include "cli/replay/placement.hpp"

#include <algorithm>
#include <cmath>

#include "cli/io/names.hpp"
#include "cli/io/numbers.hpp"

namespace cli {
namespace {

constexpr auto longest_side = static_cast<double>(popout::max_grid_side);

/// The cells that the items reach along one axis.
struct Extent {
    float least = INFINITY;
    float most = -INFINITY;
    bool whole = true;

    void add(float value) {
        least = std::min(least, value);
        most = std::max(most, value);
        whole = whole && value == std::trunc(value);
    }
    [[nodiscard]] double first() const { return std::floor(least + 0.5); }
    [[nodiscard]] double last() const { return std::ceil(most - 0.5); }
    [[nodiscard]] double origin() const {
        return first() < 0 || last() >= longest_side ? first() : 0;
    }
    [[nodiscard]] double side() const { return std::max(last() - origin() + 1, 8.0); }
};

/// Refuses the first item that is outside the grid or, if none was given, too far from the others.
void check_axis(const ItemTable& items, std::size_t axis, const Extent& extent,
                std::optional<std::size_t> side) {
    const double low = (side ? 0 : extent.origin()) - 0.5;
    const double high = low + (side ? static_cast<double>(*side) : longest_side);
    if (extent.least >= low && extent.most <= high) return;
    for (std::size_t row = 0; row < items.rows.size(); ++row) {
        const float value = axis == 0 ? items.rows[row].x : items.rows[row].y;
        if (items.rows[row].kind == RowKind::empty || (value >= low && value <= high)) continue;
        items.fail(row, items.columns.place[axis], "xy"[axis], " is at cell ", value,
                   side ? ", but the grid's cells run" : ", but the largest grid would run",
                   " from ", low + 0.5, " to ", high - 0.5,
                   "; if x and y are not in cells, give a cell's side with --cell");
    }
}

}  // namespace

popout::Grid parse_grid(const std::string& text) {
    const std::size_t cross = std::min(text.find_first_of("xX"), text.size());
    const auto side = [&](const std::string& part) {
        const double cells = parse_number(part).value_or(0);
        if (cells >= 1 && cells <= longest_side && cells == std::floor(cells)) {
            return static_cast<std::size_t>(cells);
        }
        popout::refuse("--grid is ", quote(text), ", but must be like 12x10, with sides from 1 to ",
                       popout::max_grid_side);
    };
    return {side(text.substr(0, cross)), side(text.substr(std::min(cross + 1, text.size())))};
}

Placement place_items(const ItemTable& items, const std::optional<popout::Grid>& given,
                      Notes& notes) {
    Extent x;
    Extent y;
    for (const ItemRow& row : items.rows) {
        if (row.kind == RowKind::empty) continue;
        x.add(row.x);
        y.add(row.y);
    }
    if (x.least > x.most) return {given.value_or(popout::Grid{})};
    check_axis(items, 0, x, given ? std::optional(given->width) : std::nullopt);
    check_axis(items, 1, y, given ? std::optional(given->height) : std::nullopt);
    const bool free = !x.whole || !y.whole;
    if (given) return {{given->width, given->height, free}};

    const double span = std::max(x.most - x.least, y.most - y.least);
    if (free && span > 0 && span < 2) {
        notes.push_back(popout::text("the items span only ", fixed(span, 2), " cells; if x and y ",
                                     "are shares of the screen, give a cell's side with --cell"));
    } else if (span > 64) {
        notes.push_back(popout::text("the items span ", fixed(span, 0), " cells, and only near ",
                                     "neighbours compete; if x and y are in pixels, give a ",
                                     "cell's side with --cell"));
    }
    return {{static_cast<std::size_t>(x.side()), static_cast<std::size_t>(y.side()), free},
            {x.origin(), y.origin()}};
}

}  // namespace cli
