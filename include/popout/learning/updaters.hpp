// The update rules of Mozer & Baldwin (2007), section 2.
#pragma once

#include <algorithm>
#include <limits>

#include "popout/learning/beta.hpp"

namespace popout::inline POPOUT_ISA {

/// Equation 4: evidence accumulates for ever.
struct CumulativeUpdater {
    static constexpr bool trusted = true;

    template <class V>
    [[nodiscard]] Beta<V> update(const Beta<V>& belief, const Beta<V>& /*prior*/,
                                 const Evidence<V>& evidence) const {
        return {belief.alpha + evidence.on, belief.beta + evidence.off};
    }
};

/// Equation 5: with probability λ the task has changed and all evidence is void, so the counts
/// are interpolated between the prior's and those of equation 4.
struct SwitchingUpdater {
    static constexpr bool trusted = true;

    double lambda = 0.3;

    void parameters(auto&& visit) { visit("lambda", lambda, unit_interval); }

    template <class V>
    [[nodiscard]] Beta<V> update(const Beta<V>& belief, const Beta<V>& prior,
                                 const Evidence<V>& evidence) const {
        const Beta<V> posterior = CumulativeUpdater{}.update(belief, prior, evidence);
        // Counts just above 1 could round down to it, where equation 3 is infinite.
        const V least(1 + std::numeric_limits<double>::epsilon());
        using std::max;
        return {max(least, lambda * prior.alpha + (1 - lambda) * posterior.alpha),
                max(least, lambda * prior.beta + (1 - lambda) * posterior.beta)};
    }
};

/// The maximum-likelihood estimate ρ = Σf / N, as the limit of equation 4 in which evidence
/// outweighs the prior. What is left of the prior serves before the first trial, and keeps the
/// gains finite for a channel that has never fired.
struct MaximumLikelihoodUpdater {
    static constexpr bool trusted = true;

    double evidence_weight = 1e6;

    void parameters(auto&& visit) { visit("evidence_weight", evidence_weight, between(1, 1e9)); }

    template <class V>
    [[nodiscard]] Beta<V> update(const Beta<V>& belief, const Beta<V>& prior,
                                 const Evidence<V>& evidence) const {
        const Evidence<V> weighted{evidence_weight * evidence.on, evidence_weight * evidence.off};
        return CumulativeUpdater{}.update(belief, prior, weighted);
    }
};

}  // namespace popout::inline POPOUT_ISA
