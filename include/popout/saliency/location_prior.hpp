// Equation 2's P(Tₓ = 1), the prior probability of a target at each place.
#pragma once

#include <concepts>

#include "popout/detail/policy.hpp"

namespace popout::inline POPOUT_ISA {

/// The paper's assumption: every place is equally likely, and so adds nothing to saliency.
struct UniformLocations {};

/// Our extension: each cell has a Beta belief that an item there is a target, learned by
/// equation 5. An empty cell gives no evidence, and its belief only decays.
struct LearnedLocations {
    double place_lambda = 0.3;
    double place_alpha = 1;  ///< The prior's imaginary targets at each place,
    double place_beta = 7;   ///< and its imaginary distractors.
    /// The weight of the log odds beside s. In equation 2 it is 2/n, for a spike count over n
    /// steps.
    double place_weight = 1;

    void parameters(auto&& visit) {
        visit("place_lambda", place_lambda, unit_interval);
        visit("place_alpha", place_alpha, between(1e-3, 1e6));
        visit("place_beta", place_beta, between(1e-3, 1e6));
        visit("place_weight", place_weight, between(0, 1e6));
    }
};

template <class Policy>
concept LocationPolicy = std::same_as<detail::First<Policy>, UniformLocations> ||
    std::same_as<detail::First<Policy>, LearnedLocations>;

}  // namespace popout::inline POPOUT_ISA
