// The density of a Wald time plus an exponential one, in closed form (Schwarz, 2001).
//
// With unit noise, drift ν, threshold a and exponential rate γ,
//     h(t) = γ exp(−(a − νt)² / 2t) · Re w(√(t(γ − ν²/2)) + ia/√(2t)).
// Where γ < ν²/2 the square root is imaginary, and Re w is the mean of w at its two signs.
#pragma once

#include <cmath>

#include "popout/detail/faddeeva.hpp"
#include "popout/response/competition.hpp"

namespace popout::inline POPOUT_ISA::detail {

/// At fixed times, one a lane, as a function of the effort: the number of items identified.
template <class T>
class ExWald {
public:
    using V = Batch<T>;

    ExWald(const Timing& timing, const V& time) {
        const double drift = std::sqrt(timing.item_time) / timing.item_sd;
        const double rate = 1 / timing.residual_time;
        const double excess = rate - drift * drift / 2;
        const double item_threshold = timing.item_time * drift;
        const V t = xsimd::max(time, V(T(1e-3)));
        const V root = xsimd::sqrt(t);
        oscillates_ = excess >= 0;
        x_ = static_cast<T>(std::sqrt(std::abs(excess))) * root;
        y_per_item_ = static_cast<T>(item_threshold / std::sqrt(2.0)) / root;
        drifted_ = static_cast<T>(drift / std::sqrt(2.0)) * root;
        rate_ = xsimd::select(time > T(0), V(static_cast<T>(rate)), V(T(0)));
        decay_ = static_cast<T>(rate) * t;
        growth_per_item_ =
            static_cast<T>(item_threshold * 2 * rate / (drift + std::sqrt(2 * std::abs(excess))));
    }

    V operator()(const V& effort) const {
        const V y = effort * y_per_item_;
        const V gaussian = bounded_exp(-(y - drifted_) * (y - drifted_));
        if (oscillates_) return rate_ * gaussian * xsimd::max(w_.real_part(x_, y), V(T(0)));
        // Below the real axis w(iy) = 2 exp(y²) − w(−iy); that exponent is merged with the
        // Gaussian's.
        const V near = T(0.5) * gaussian * w_.scaled_erfc(xsimd::abs(y - x_));
        const V far = T(0.5) * gaussian * w_.scaled_erfc(y + x_);
        return rate_ *
               (far + xsimd::select(y >= x_, near,
                                    bounded_exp(effort * growth_per_item_ - decay_) - near));
    }

private:
    static V bounded_exp(const V& exponent) {
        return xsimd::exp(xsimd::clip(exponent, V(T(-40)), V(T(0))));
    }

    const Faddeeva<T>& w_ = Faddeeva<T>::get();
    bool oscillates_ = false;
    T growth_per_item_ = 0;
    V x_;
    V y_per_item_;
    V drifted_;
    V rate_;
    V decay_;
};

}  // namespace popout::inline POPOUT_ISA::detail
