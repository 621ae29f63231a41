// The search of Competitive Guided Search (Moran, Zehetleitner, Müller & Usher, 2013).
//
// Items and a quit unit compete for selection in proportion to their weights. A selected
// distractor is rejected and loses its weight, and the quit unit gains some. Identifying an item
// takes a Wald time, so that k items take one Wald time with k times the mean and the variance.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <type_traits>

#include "popout/response/response.hpp"

namespace popout::inline POPOUT_ISA {

/// Times are in ms. The published Wald has drift ν, threshold θ and noise σ = 0.1, in seconds:
/// item_time = 1000 θ/ν and item_sd = 1000 σ √(θ/ν³).
struct Timing {
    double item_time = 60;
    double item_sd = 60;
    double yes_time = 340;       ///< The shortest residual time before "present",
    double no_time = 370;        ///< and before "absent".
    double residual_time = 70;   ///< The mean of the exponential part of the residual.
    double motor_error = 0.012;  ///< The chance of pressing the other key.

    void parameters(auto&& visit) {
        visit("item_time", item_time, between(0.1, 1e5));
        visit("item_sd", item_sd, between(0.1, 1e5));
        visit("yes_time", yes_time, durations);
        visit("no_time", no_time, durations);
        visit("residual_time", residual_time, between(0.1, 1e5));
        visit("motor_error", motor_error, between(0, 0.5));
    }
};

/// One trial's weights, with each distractor's as 1. V is a number or a register of trials.
template <class V = double>
struct Competition {
    V target_weight;  ///< Of all targets together; 0 when there is none.
    V quit_gain;      ///< What the quit unit gains from each rejection.
    V target_effort;  ///< The evidence needed to identify the target, with a distractor's as 1.
};

namespace detail {

/// A number as a double, or in every lane of a register.
template <class V>
V as(double number) {
    if constexpr (std::is_arithmetic_v<V>) {
        return number;
    } else {
        return V(static_cast<typename V::value_type>(number));
    }
}

/// By the method of Michael, Schucany & Haas (1976).
inline double wald(double mean, double variance, Random& random) {
    const double normal = random.normal();
    const double half = 0.5 * normal * normal * variance / (mean * mean);
    const double ratio = 1 + half + std::sqrt(half * (2 + half));
    return random.uniform() * (1 + ratio) < ratio ? mean / ratio : mean * ratio;
}

}  // namespace detail

/// Every search ends within one selection more than there are distractors.
inline Response compete(const Competition<>& weights, std::size_t distractors, const Timing& timing,
                        Random& random) {
    auto left = static_cast<double>(distractors);
    double rejected = 0;
    bool found = false;
    while (true) {
        const double stopping = weights.target_weight + rejected * weights.quit_gain;
        const double draw = random.uniform() * (stopping + left);
        found = draw < weights.target_weight;
        if (draw < stopping || left == 0) break;
        left -= 1;
        rejected += 1;
    }
    const double effort = rejected + (found ? weights.target_effort : 0);
    const bool answer = found != random.chance(timing.motor_error);
    double rt =
        (answer ? timing.yes_time : timing.no_time) + timing.residual_time * random.exponential();
    if (effort > 0)
        rt += detail::wald(effort * timing.item_time, effort * timing.item_sd * timing.item_sd,
                           random);
    return {answer, rt, rejected + (found ? 1 : 0)};
}

/// All that a competitive policy reads from a trial, besides the number of items.
template <class V = double>
struct Cue {
    V targets;
    V margin;        ///< Search::margin()
    V usual_margin;  ///< Its running mean over earlier trials with a target.
};

/// Reads a trial's cue, and moves the running mean on.
template <class T>
Cue<> read_cue(const Search<T>& search, ResponseState& state) {
    constexpr double rate = 0.05;
    const double margin = search.margin();
    if (!state.started && search.present()) {
        state.started = true;
        state.usual_margin = margin;
    }
    const Cue<> cue{static_cast<double>(search.targets.size()), margin, state.usual_margin};
    if (search.present()) state.usual_margin += rate * (margin - state.usual_margin);
    return cue;
}

/// A response policy that sets a competition's weights from a cue, and so has a likelihood.
template <class Policy>
concept CompetitivePolicy = requires(const Policy policy, Cue<> cue) {
    { policy.weights(cue) } -> std::same_as<Competition<>>;
    { policy.timing } -> std::convertible_to<Timing>;
};

}  // namespace popout::inline POPOUT_ISA
