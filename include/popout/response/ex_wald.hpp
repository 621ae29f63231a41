// The density of a Wald time plus an exponential one, in closed form (Schwarz, 2001).
//
// A Wald of mean M and variance S is a diffusion with unit noise, drift ν = √(M/S) and threshold
// a = Mν. With an exponential of rate γ,
//     h(t) = γ exp(−(a − νt)² / 2t) · Re w(√(t(γ − ν²/2)) + ia/√(2t)).
// Where γ < ν²/2 the square root is imaginary, and Re w is the mean of w at its two signs.
#pragma once

#include <numbers>

#include "popout/detail/faddeeva.hpp"

namespace popout::inline POPOUT_ISA::detail {

/// At fixed times, one a lane, as a function of the Wald's mean and variance.
template <class T>
class ExWald {
public:
    using V = Batch<T>;

    ExWald(double exponential_mean, const V& time)
        : rate_(static_cast<T>(1 / exponential_mean)),
          time_(xsimd::max(time, V(T(1e-3)))),
          root_(xsimd::sqrt(time_)),
          per_root_(T(1) / root_),
          scale_(xsimd::select(time > T(0), V(rate_), V(T(0)))) {}

    V operator()(const V& mean, const V& variance) const {
        // All of these are ν over √2, or its square.
        const V square = T(0.5) * (mean + T(1e-9)) / (variance + T(1e-9));
        const V drift = xsimd::sqrt(square);
        const V shifted = xsimd::sqrt(xsimd::abs(rate_ - square));
        const V x = shifted * root_;
        const V y = mean * drift * per_root_;
        const V lag = (mean - time_) * drift * per_root_;
        const V gaussian = bounded_exp(-lag * lag);

        const auto oscillates = square <= rate_;
        V density(T(0));
        if (xsimd::any(oscillates)) density = gaussian * xsimd::max(w_.real_part(x, y), V(T(0)));
        if (xsimd::all(oscillates)) return scale_ * density;
        // Below the real axis w(iy) = 2 exp(y²) − w(−iy); that exponent is merged with the
        // Gaussian's.
        const V near = T(0.5) * gaussian * w_.scaled_erfc(xsimd::abs(y - x));
        const V far = T(0.5) * gaussian * w_.scaled_erfc(y + x);
        const V tail = bounded_exp(rate_ * (T(2) * mean * drift / (drift + shifted) - time_));
        return scale_ *
               xsimd::select(oscillates, density, far + xsimd::select(y >= x, near, tail - near));
    }

private:
    static V bounded_exp(const V& exponent) {
        return xsimd::exp(xsimd::clip(exponent, V(T(-40)), V(T(0))));
    }

    const Faddeeva<T>& w_ = Faddeeva<T>::get();
    T rate_;
    V time_;
    V root_;
    V per_root_;
    V scale_;
};

}  // namespace popout::inline POPOUT_ISA::detail
