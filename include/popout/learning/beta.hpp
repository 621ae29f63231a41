// A Beta belief about a firing rate, the evidence that moves it, and where it starts.
#pragma once

#include <concepts>
#include <vector>

#include "popout/detail/policy.hpp"
#include "popout/detail/simd.hpp"

namespace popout::inline POPOUT_ISA {

/// V is double, or a register of doubles with one channel a lane.
template <class V = double>
struct Beta {
    V alpha;
    V beta;

    [[nodiscard]] V mean() const { return alpha / (alpha + beta); }

    bool operator==(const Beta&) const = default;
};

/// One trial's sums over the items of one role. Both are 0 when there is no such item.
template <class V = double>
struct Evidence {
    V on;   ///< Σ f
    V off;  ///< Σ (1 − f)
};

struct ChannelBeliefs {
    Beta<> distractor;
    Beta<> target;
};

/// Equation 3 holds E[1/ρ] and E[1/(1 − ρ)], which are finite only for counts above 1.
inline constexpr Range prior_counts = above(1, 1e12);

/// Distractors start at Beta(ν, μ) and targets at Beta(μ, ν): with μ > ν, features are expected
/// more of targets. The defaults are the paper's.
struct Priors {
    double mu = 25;
    double nu = 10;
    std::vector<ChannelBeliefs> channels{};  ///< One for every channel, in place of μ and ν.

    void parameters(auto&& visit) {
        if (!channels.empty()) return;
        visit("mu", mu, prior_counts);
        visit("nu", nu, prior_counts);
    }
};

namespace detail {

template <class Policy, class V, class Updater = First<Policy>>
concept Updates = requires(const Updater updater, Beta<V> belief, Evidence<V> evidence) {
    { updater.update(belief, belief, evidence) } -> std::same_as<Beta<V>>;
};

}  // namespace detail

/// update(belief, prior, evidence) gives the belief after a trial, with both counts above 1.
/// Write it for double, or as a template to have it run on several channels at once.
template <class Updater>
concept UpdatePolicy = detail::Updates<Updater, double>;

}  // namespace popout::inline POPOUT_ISA
