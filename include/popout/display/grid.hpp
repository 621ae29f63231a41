// Where items can stand.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

#include "popout/detail/check.hpp"

namespace popout::inline POPOUT_ISA {

inline constexpr std::size_t max_grid_side = 1024;
inline constexpr std::size_t max_items = 100'000;

/// In cells, from the centre of the top left one.
struct Position {
    double x = 0;
    double y = 0;

    bool operator==(const Position&) const = default;
};

/// A cell's number: y × width + x.
using Cell = std::uint32_t;

struct Grid {
    std::size_t width = 8;
    std::size_t height = 8;
    bool free = false;  ///< Items may stand anywhere, not only at the centres of cells.

    [[nodiscard]] std::size_t cells() const { return width * height; }

    [[nodiscard]] Position centre(Cell cell) const {
        const std::size_t row = cell / width;
        return {static_cast<double>(cell % width), static_cast<double>(row)};
    }

    /// The cell that holds a position.
    [[nodiscard]] Cell cell(Position position) const {
        return static_cast<Cell>(index("y", position.y, height) * width +
                                 index("x", position.x, width));
    }

    bool operator==(const Grid&) const = default;

private:
    [[nodiscard]] std::size_t index(const char* axis, double value, std::size_t side) const {
        const double overhang = free ? 0.5 : 0;
        check_range(axis, value, between(0 - overhang, static_cast<double>(side - 1) + overhang));
        const auto nearest = static_cast<std::size_t>(std::lrint(value));
        if (!free && static_cast<double>(nearest) != value) {
            refuse(axis, " is ", value, ", but must be a whole number unless the grid is free");
        }
        return nearest < side ? nearest : side - 1;
    }
};

inline void validate(const Grid& grid) {
    check_range("the grid's width", grid.width, between(1, max_grid_side));
    check_range("the grid's height", grid.height, between(1, max_grid_side));
}

}  // namespace popout::inline POPOUT_ISA
