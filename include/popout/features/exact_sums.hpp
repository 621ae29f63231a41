// Rounding that makes floating-point sums exact, and so independent of their order. Items with
// mirror-image surroundings then tie exactly, as they do on paper.
#pragma once

#include <bit>
#include <cstddef>

#include "popout/detail/isa.hpp"

namespace popout::inline POPOUT_ISA::detail {

/// A number m such that (x + m) − m rounds x to a lattice on which every sum of Δ/d over the cells
/// within `radius` is exact. Each ring of that square holds 8k cells, at a distance of k or more.
template <class T>
T lattice_for(std::size_t radius) {
    // Three quarters of a power of two, so that x + m keeps one exponent for either sign of x.
    return T(0.75) * static_cast<T>(std::bit_ceil(8 * radius));
}

template <class T>
T on_lattice(T value, T lattice) {
    return (value + lattice) - lattice;
}

}  // namespace popout::inline POPOUT_ISA::detail
