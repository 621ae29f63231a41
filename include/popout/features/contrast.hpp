// Contrast policies turn a channel's responses into activations that favour local differences.
#pragma once

#include <concepts>
#include <cstddef>

#include "popout/detail/policy.hpp"
#include "popout/detail/simd.hpp"

namespace popout::inline POPOUT_ISA {

inline constexpr std::size_t max_contrast_radius = 32;

/// Sums over an item's neighbours: the other items within the square of `radius` cells around it.
template <class V>
struct Surround {
    V differences;  ///< Σ difference(own, other) / distance
    V closeness;    ///< Σ 1 / distance
    V count;
};

/// difference() lies in [−1, 1] and activation() in [0, 1]. Both work on registers of channels.
template <class Contrast, class V = detail::Pack<float>>
concept ContrastPolicy = requires(const detail::First<Contrast> contrast, V own,
                                  Surround<V> surround) {
    { contrast.radius } -> std::convertible_to<std::size_t>;
    { contrast.difference(own, own) } -> std::same_as<V>;
    { contrast.activation(own, surround) } -> std::same_as<V>;
};

/// f = r (w₀ r + Σ |r − r′| / d) / (w₀ + Σ 1/d), reconstructed from Guided Search 2.0. The blank
/// background is one more neighbour, of weight w₀; without it a lone item would vanish.
struct LocalContrast {
    static constexpr bool trusted = true;

    std::size_t radius = 2;
    double background = 0.5;  ///< w₀
    double threshold = 0;     ///< Differences up to this count as none.

    void parameters(auto&& visit) {
        visit("background", background, between(0, 1e6));
        visit("contrast_threshold", threshold, unit_interval);
    }

    template <class V, class T = typename V::value_type>
    [[nodiscard]] V difference(const V& own, const V& other) const {
        const V gap = xsimd::abs(own - other);
        return xsimd::select(gap > static_cast<T>(threshold), gap, V(T(0)));
    }

    template <class V, class T = typename V::value_type>
    [[nodiscard]] V activation(const V& own, const Surround<V>& surround) const {
        const auto weight = static_cast<T>(background);
        const auto never_zero = static_cast<T>(background + 1e-30);
        return own * (weight * own + surround.differences) / (never_zero + surround.closeness);
    }
};

/// f = ½ r (r + Σ Δ/d) / (1 + neighbours), where Δ = r − r′ if that exceeds the threshold and 0
/// otherwise. This is our own: with CosineTuning it meets every claim of the paper's figure 2.
struct ExcessContrast {
    static constexpr bool trusted = true;

    std::size_t radius = 2;
    double threshold = 0.1;

    void parameters(auto&& visit) { visit("contrast_threshold", threshold, unit_interval); }

    template <class V, class T = typename V::value_type>
    [[nodiscard]] V difference(const V& own, const V& other) const {
        const V excess = own - other;
        return xsimd::select(excess > static_cast<T>(threshold), excess, V(T(0)));
    }

    template <class V, class T = typename V::value_type>
    [[nodiscard]] V activation(const V& own, const Surround<V>& surround) const {
        // Only items closer than one cell, on a free grid, can reach the cap.
        const V value = T(0.5) * own * (own + surround.differences) / (T(1) + surround.count);
        return xsimd::min(value, V(T(1)));
    }
};

/// Activations are the responses themselves.
struct NoContrast {
    static constexpr bool trusted = true;

    static constexpr std::size_t radius = 0;

    template <class V>
    [[nodiscard]] V difference(const V& /*own*/, const V& /*other*/) const {
        return V(typename V::value_type(0));
    }

    template <class V>
    [[nodiscard]] V activation(const V& own, const Surround<V>& /*surround*/) const {
        return own;
    }
};

}  // namespace popout::inline POPOUT_ISA
