// Any list of numbers as a pattern.
#pragma once

#include <concepts>
#include <cstddef>
#include <iterator>
#include <span>
#include <vector>

#include "popout/comparator/kernels/matrix.hpp"
#include "popout/comparator/stimuli.hpp"

namespace popout::inline POPOUT_ISA {

/// A std::vector, a std::span, an xtensor expression or the like.
template <class Pattern>
concept PatternLike = requires(const Pattern& pattern) {
    { *std::begin(pattern) } -> std::convertible_to<float>;
    std::end(pattern);
};

namespace detail::neural {

/// The pattern itself if it is contiguous floats, and otherwise a copy in `spare`.
template <PatternLike Pattern>
std::span<const float> as_floats(const Pattern& pattern, std::vector<float>& spare) {
    if constexpr (std::convertible_to<const Pattern&, std::span<const float>>) {
        return pattern;
    } else {
        spare.clear();
        for (const auto value : pattern) spare.push_back(static_cast<float>(value));
        return spare;
    }
}

/// The index of the first value outside [low, high], or else the count.
inline std::size_t first_outside(std::span<const float> values, float low, float high) {
    std::size_t i = 0;
    for (; i + Wide::size <= values.size(); i += Wide::size) {
        const Wide x = Wide::load_unaligned(&values[i]);
        if (!xsimd::all((x >= Wide(low)) & (x <= Wide(high)))) break;
    }
    while (i < values.size() && values[i] >= low && values[i] <= high) ++i;
    return i;
}

}  // namespace detail::neural
}  // namespace popout::inline POPOUT_ISA
