// The broad channels of Guided Search 2.0 (Wolfe, 1994), reconstructed from secondary accounts.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "popout/detail/degrees.hpp"
#include "popout/features/tuning.hpp"

namespace popout::inline POPOUT_ISA {

enum class Curve : std::uint8_t { fourth_root, cosine };

/// Channels in order: steep, shallow, left, right; red, yellow, green, blue; big, small.
template <Curve orientation_curve>
struct CategoricalTuning {
    bool with_size = false;  ///< Adds the last two channels.

    [[nodiscard]] Dimensions dimensions() const {
        return with_size ? Dimensions{4, 4, 2} : Dimensions{4, 4};
    }

    template <class V>
    void respond(const Features<V>& items, std::span<V> out) const {
        using T = typename V::value_type;
        const V zero(T(0));
        const V one(T(1));
        // Two opposed channels share a curve: one takes its positive half, one its negative half.
        const auto oppose = [&](const V& value, V& positive, V& negative) {
            V strength = xsimd::abs(value);
            if constexpr (orientation_curve == Curve::fourth_root) {
                strength = xsimd::sqrt(xsimd::sqrt(strength));
            }
            positive = xsimd::select(value > zero, strength, zero);
            negative = xsimd::select(value < zero, strength, zero);
        };
        const V doubled = T(2) * items.orientation;
        oppose(detail::cos_degrees(doubled), out[0], out[1]);
        oppose(detail::cos_degrees(doubled - T(90)), out[3], out[2]);

        for (std::size_t peak = 0; peak < 4; ++peak) {
            const V near = xsimd::max(zero, one - xsimd::abs(items.colour - static_cast<T>(peak)));
            const auto pure = near == zero || near == one;
            out[4 + peak] = xsimd::all(pure)
                                ? near
                                : xsimd::select(pure, near, xsimd::min(one, xsimd::cbrt(near)));
        }

        if (with_size) {
            out[8] = xsimd::clip(items.size, zero, one);
            out[9] = one - out[8];
        }
    }
};

/// Orientation responses are max(0, ±cos 2θ)^¼ and max(0, ∓sin 2θ)^¼; colour responses are
/// max(0, 1 − |colour − peak|)^⅓.
using GuidedSearchTuning = CategoricalTuning<Curve::fourth_root>;

/// The same without the fourth root, so narrower in orientation.
using CosineTuning = CategoricalTuning<Curve::cosine>;

}  // namespace popout::inline POPOUT_ISA
