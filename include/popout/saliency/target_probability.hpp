// From saliency to the probability that an item is a target (Mozer & Baldwin, 2007).
#pragma once

#include <cmath>
#include <cstddef>

#include "popout/learning/beta_statistics.hpp"

namespace popout::inline POPOUT_ISA {

/// P(T = 1 | F) for an item of saliency s: the logistic of r + (n/2)s, where r is the log of the
/// prior odds less ½ Σ ln(target variance / distractor variance). `window` is n, the number of
/// time steps over which spikes are counted; the paper gives no value for it.
inline double target_probability(const BetaStatistics& statistics, double saliency,
                                 double prior_probability, double window) {
    check_range("the saliency", saliency, any_finite);
    check_range("the prior probability", prior_probability, unit_interval);
    check_range("window", window, above(0));
    double log_odds = std::log(prior_probability / (1 - prior_probability)) + window / 2 * saliency;
    for (std::size_t channel = 0; channel < statistics.channels(); ++channel) {
        const auto variance = [&](Role role) {
            const Beta<> belief = statistics.belief(role, channel);
            return belief.mean() * belief.beta / (belief.alpha + belief.beta);
        };
        log_odds -= 0.5 * std::log(variance(Role::target) / variance(Role::distractor));
    }
    return 1 / (1 + std::exp(-log_odds));
}

}  // namespace popout::inline POPOUT_ISA
