// Any number of evenly spaced channels, for fine orientation and hue. This tuning is our own.
#pragma once

#include <cstddef>
#include <numbers>
#include <span>

#include "popout/detail/degrees.hpp"
#include "popout/features/tuning.hpp"

namespace popout::inline POPOUT_ISA {

/// Von Mises curves with a peak of 1. Orientation channels come first, the first peaking at
/// vertical; the first hue channel peaks at red.
struct CircularTuning {
    std::size_t orientation_channels = 8;
    std::size_t hue_channels = 8;
    double orientation_width = 20;  ///< Degrees: the SD of the Gaussian that a narrow curve nears.
    double hue_width = 40;

    void parameters(auto&& visit) {
        if (orientation_channels > 0)
            visit("orientation_width", orientation_width, between(0.1, 180));
        if (hue_channels > 0) visit("hue_width", hue_width, between(0.1, 360));
    }

    [[nodiscard]] Dimensions dimensions() const { return {orientation_channels, hue_channels}; }

    template <class V>
    void respond(const Features<V>& items, std::span<V> out) const {
        using T = typename V::value_type;
        // A bar repeats after half a turn, so its angle and width count double.
        around(T(2) * items.orientation, 2 * orientation_width, out.first(orientation_channels));
        around(T(90) * items.colour, hue_width, out.subspan(orientation_channels));
    }

private:
    /// exp(κ(cos Δ − 1)), written with sin(Δ/2) so that narrow curves lose no precision.
    template <class V>
    static void around(const V& angle, double width, std::span<V> out) {
        using T = typename V::value_type;
        const double radians = width * std::numbers::pi / 180;
        const auto steepness = static_cast<T>(-2 / (radians * radians));
        const double spacing = 360 / static_cast<double>(out.size());
        for (std::size_t channel = 0; channel < out.size(); ++channel) {
            const auto peak = static_cast<T>(spacing * static_cast<double>(channel));
            const V sine = detail::cos_degrees(T(0.5) * (angle - peak) - T(90));
            const V exponent = steepness * sine * sine;
            // Far tails are cut to 0: their products would be subnormal numbers, which are slow.
            const V floor(T(-16));
            out[channel] =
                xsimd::select(exponent > floor, xsimd::exp(xsimd::max(exponent, floor)), V(T(0)));
        }
    }
};

}  // namespace popout::inline POPOUT_ISA
