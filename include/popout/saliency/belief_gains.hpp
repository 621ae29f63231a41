// Experience-Guided Search: gains that follow from the beliefs (Mozer & Baldwin, 2007).
//
// The paper's saliency is s = Σᵢ Σₜ (1 − 2t) (f − ρᵢₜ)² / (ρᵢₜ(1 − ρᵢₜ)). Since
//     (f − ρ)² / (ρ(1 − ρ)) = f²/ρ + (1 − f)²/(1 − ρ) − 1,
// it equals Σᵢ on·f² + off·(1 − f)², with two gains a channel. Unlike the paper's expansion in
// powers of f, this form does not cancel large terms when a belief is close to 0 or 1.
#pragma once

#include <concepts>

#include "popout/learning/beta_statistics.hpp"

namespace popout::inline POPOUT_ISA {

/// A channel adds on·f² + off·(1 − f)² to an item's saliency.
template <class V = double>
struct ChannelGains {
    V on;
    V off;

    /// The same as square·f² + linear·f + off.
    [[nodiscard]] V square() const { return on + off; }
    [[nodiscard]] V linear() const { return -(off + off); }

    V operator()(const V& f) const {
        const V rest = V(1) - f;
        return on * f * f + off * rest * rest;
    }
};

/// gains(distractor, target) is a template over V, as Beta<V> is.
template <class Gains, class V = detail::Batch<double>>
concept BeliefGains = requires(const detail::First<Gains> policy, Beta<V> belief) {
    { policy.gains(belief, belief) } -> std::same_as<ChannelGains<V>>;
};

namespace detail {

/// The gains when 1/ρ is taken as 1 + β/(α − shift), and 1/(1 − ρ) as 1 + α/(β − shift).
template <class V>
ChannelGains<V> odds_gains(const Beta<V>& distractor, const Beta<V>& target, double shift) {
    const auto odds = [shift](const Beta<V>& belief) {
        const V alpha = belief.alpha - shift;
        const V beta = belief.beta - shift;
        const V scale = 1.0 / (alpha * beta);
        return ChannelGains<V>{belief.beta * beta * scale, belief.alpha * alpha * scale};
    };
    const ChannelGains<V> raise = odds(distractor);
    const ChannelGains<V> lower = odds(target);
    return {raise.on - lower.on, raise.off - lower.off};
}

}  // namespace detail

/// Equation 3: the expectation of s over the beliefs, with E[1/ρ] = (α + β − 1)/(α − 1).
struct ExpectedGains {
    template <class V>
    [[nodiscard]] ChannelGains<V> gains(const Beta<V>& distractor, const Beta<V>& target) const {
        return detail::odds_gains(distractor, target, 1);
    }
};

/// Equation 2, at ρ = α/(α + β).
struct PlugInGains {
    template <class V>
    [[nodiscard]] ChannelGains<V> gains(const Beta<V>& distractor, const Beta<V>& target) const {
        return detail::odds_gains(distractor, target, 0);
    }
};

}  // namespace popout::inline POPOUT_ISA
