// What an item looks like, and what part it plays in a search.
#pragma once

#include <cstddef>
#include <cstdint>

#include "popout/detail/check.hpp"

namespace popout::inline POPOUT_ISA {

// Colours lie on one axis. Circular tuning closes it into a hue circle, with red again at 4.
inline constexpr double red = 0;
inline constexpr double yellow = 1;
inline constexpr double green = 2;
inline constexpr double blue = 3;

/// The colour at an angle on the hue circle: red 0°, yellow 90°, green 180°, blue 270°.
constexpr double hue(double degrees) { return degrees / 90; }

inline constexpr double small = 0;
inline constexpr double big = 1;

struct Item {
    double orientation = 0;  ///< Degrees clockwise from vertical.
    double colour = red;
    double size = big;
    std::size_t identity = 0;  ///< Which stimulus it is, for tunings that look responses up.

    bool operator==(const Item&) const = default;
};

/// The paper's t: 0 for a distractor, 1 for a target.
enum class Role : std::uint8_t { distractor, target };

inline void validate(const Item& item) {
    constexpr Range range = between(-1e6, 1e6);
    check_range("orientation", item.orientation, range);
    check_range("colour", item.colour, range);
    check_range("size", item.size, range);
}

}  // namespace popout::inline POPOUT_ISA
