// The cosine of an angle in degrees, exact where it is 0 or ±1.
#pragma once

#include <array>
#include <cstddef>
#include <numbers>

#include "popout/detail/simd.hpp"

namespace popout::inline POPOUT_ISA::detail {

/// Taylor coefficients of sin(x)/x in x², enough for the precision of T on [−π/2, π/2].
template <class T>
inline constexpr auto sine_series = [] {
    std::array<T, sizeof(T) == sizeof(float) ? 7 : 11> series{};
    double term = 1;
    for (std::size_t k = 0; k < series.size(); ++k) {
        series[k] = static_cast<T>(term);
        term /= -static_cast<double>((2 * k + 2) * (2 * k + 3));
    }
    return series;
}();

/// The angle is folded in degrees, where folding is exact. In radians a right angle would leave a
/// rounding error of 1e-7, which a tuning curve's fourth root turns into 0.02.
template <class T, class Arch>
xsimd::batch<T, Arch> cos_degrees(const xsimd::batch<T, Arch>& angle) {
    using V = xsimd::batch<T, Arch>;
    const V folded = xsimd::abs(angle - T(360) * xsimd::nearbyint(angle * T(1.0 / 360)));
    const V complement = T(90) - folded;
    const V x = complement * T(std::numbers::pi / 180);
    V series(sine_series<T>.back());
#pragma GCC unroll 16
    for (std::size_t k = sine_series<T>.size() - 1; k > 0; --k) {
        series = xsimd::fma(series, x * x, V(sine_series<T>[k - 1]));
    }
    const V cosine = xsimd::clip(x * series, V(T(-1)), V(T(1)));
    return xsimd::select(xsimd::abs(complement) == T(90), xsimd::copysign(V(T(1)), x), cosine);
}

}  // namespace popout::inline POPOUT_ISA::detail
