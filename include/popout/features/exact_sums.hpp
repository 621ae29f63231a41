// Rounding that makes floating-point sums exact, and so independent of their order. Items with
// mirror-image surroundings then tie exactly, as they do on paper.
#pragma once

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "popout/detail/isa.hpp"

namespace popout::inline POPOUT_ISA::detail {

/// A number m such that (x + m) − m rounds x to a lattice on which all sums up to ±`bound` are
/// exact: one and a half times a power of two, so that x + m keeps one exponent for either sign.
template <class T>
T lattice_for(double bound) {
    const std::uint64_t power =
        std::bit_ceil(static_cast<std::uint64_t>(static_cast<std::int64_t>(bound)) + 1);
    return static_cast<T>(3 * static_cast<std::int64_t>(power));
}

/// 1 / distance between two cells, on a lattice that is exact for a full square of `radius`.
template <class T>
T cell_closeness(double dx, double dy, std::size_t radius) {
    // Each ring of the square holds 8k cells, at a distance of k or more.
    const auto power = static_cast<T>(std::bit_ceil(8 * radius));
    const T half_up = power / 2 + static_cast<T>(1 / std::sqrt(dx * dx + dy * dy));
    return half_up - power / 2;
}

}  // namespace popout::inline POPOUT_ISA::detail
