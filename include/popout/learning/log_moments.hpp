// The logarithmic moments of a Beta distribution, on doubles or registers.
#pragma once

#include <cmath>

#include "popout/learning/beta.hpp"

namespace popout::inline POPOUT_ISA::detail {

/// ψ(x) = ln(shifted) + rest, and ψ′(x). The logarithm is left to the caller, so that a difference
/// of two digammas takes only one.
template <class V>
struct Digamma {
    V shifted;
    V rest;
    V slope;

    /// For x ≥ 1: six steps of ψ(x) = ψ(x + 1) − 1/x, then the asymptotic series. With
    /// p = x(x + 1)…(x + 5), the steps sum to p′/p, and their squares to (p′/p)² − p″/p.
    explicit Digamma(const V& x) : shifted(x + 6.0) {
        const V u = x * (x + 5.0);
        const V du = 2.0 * x + 5.0;
        const V p = u * (u + 4.0) * (u + 6.0);
        const V dp = (3.0 * u + 20.0) * u + 24.0;
        const V both = 1.0 / (p * shifted);
        const V steps = dp * du * both * shifted;
        const V curvature = ((6.0 * u + 20.0) * du * du + 2.0 * dp) * both * shifted;
        const V y = both * p;
        const V y2 = y * y;
        rest = y2 * (y2 * (y2 * (y2 * (1.0 / 240) - 1.0 / 252) + 1.0 / 120) - 1.0 / 12) - 0.5 * y -
               steps;
        slope = y + y2 * (0.5 + y * (1.0 / 6 + y2 * (y2 * (1.0 / 42) - 1.0 / 30))) + steps * steps -
                curvature;
    }
};

/// E[ln ρ] and E[ln(1 − ρ)] under a Beta, and its Fisher information.
template <class V>
struct LogMoments {
    V on;
    V off;
    V alpha_alpha;
    V beta_beta;
    V alpha_beta;

    explicit LogMoments(const Beta<V>& belief) {
        using std::log;
        const Digamma<V> a(belief.alpha);
        const Digamma<V> b(belief.beta);
        const Digamma<V> sum(belief.alpha + belief.beta);
        const V scale = 1.0 / sum.shifted;
        on = log(a.shifted * scale) + a.rest - sum.rest;
        off = log(b.shifted * scale) + b.rest - sum.rest;
        alpha_alpha = a.slope - sum.slope;
        beta_beta = b.slope - sum.slope;
        alpha_beta = -sum.slope;
    }
};

}  // namespace popout::inline POPOUT_ISA::detail
