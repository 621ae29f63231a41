// The search of Competitive Guided Search (Moran, Zehetleitner, Müller & Usher, 2013).
//
// Items and a quit unit compete for selection in proportion to their weights. A selected
// distractor is rejected and loses its weight, and the quit unit gains some. Identifying an item
// takes a Wald time, so that k items take one Wald time with k times the mean and the variance.
#pragma once

#include <cmath>
#include <cstddef>
#include <type_traits>

#include "popout/response/response.hpp"

namespace popout::inline POPOUT_ISA {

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

/// From a normal and a uniform draw, by the method of Michael, Schucany & Haas (1976).
inline double wald(double mean, double variance, double normal, double uniform) {
    const double half = 0.5 * normal * normal * variance / (mean * mean);
    const double ratio = 1 + half + std::sqrt(half * (2 + half));
    // The two roots' factors multiply to 1. Indexing, unlike a branch, cannot be mispredicted.
    const double roots[] = {ratio, 1 / ratio};
    return mean * roots[uniform * (1 + ratio) < ratio ? 1 : 0];
}

}  // namespace detail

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

/// One trial's search, with each distractor's weight as 1. V is a double, or a register of trials
/// that differ only in the members of that type. The defaults give the published model.
template <class V = double>
struct Competition {
    std::size_t distractors = 0;
    V target_weight;  ///< Of all targets together; 0 when there is none.
    V quit_gain;
    Timing timing{};
    V target_effort = detail::as<V>(1);  ///< The items' worth of time that the target takes.
    double decision_time = 0;            ///< Added to the Wald's mean on every trial.
    double pace_sd = 0;                  ///< Its SD grows by this share of its mean, in quadrature.
    bool steep_quitting = false;  ///< The quit unit grows as k⁴ with the rejections, not as k.

    /// The residual time before an answer is a shift plus an exponential.
    [[nodiscard]] double shift(bool answer) const {
        return answer ? timing.yes_time : timing.no_time;
    }

    [[nodiscard]] V quit_weight(double rejected) const {
        return quit_gain * detail::as<V>(steep_quitting
                                             ? (rejected * rejected) * (rejected * rejected)
                                             : rejected);
    }

    /// The Wald time of a search that identifies `effort` items.
    [[nodiscard]] V mean_time(const V& effort) const {
        return detail::as<V>(timing.item_time) * effort + detail::as<V>(decision_time);
    }

    [[nodiscard]] V time_variance(const V& effort) const {
        const V pace = detail::as<V>(pace_sd) * mean_time(effort);
        return detail::as<V>(timing.item_sd * timing.item_sd) * effort + pace * pace;
    }
};

/// Every search ends within one selection more than there are distractors.
inline Response compete(const Competition<>& search, Random& random) {
    // What does not depend on the search is drawn first, while the weights are being computed.
    const double normal = random.normal();
    const double residual = search.timing.residual_time * random.exponential();
    auto left = static_cast<double>(search.distractors);
    double rejected = 0;
    bool found = false;
    while (true) {
        const double stopping = search.target_weight + search.quit_weight(rejected);
        const double draw = random.uniform() * (stopping + left);
        found = draw < search.target_weight;
        if (draw < stopping || left == 0) break;
        left -= 1;
        rejected += 1;
    }
    const bool answer = found != random.chance(search.timing.motor_error);
    double rt = search.shift(answer) + residual;
    const double effort = rejected + (found ? search.target_effort : 0);
    if (const double mean = search.mean_time(effort); mean > 1e-9) {
        rt += detail::wald(mean, search.time_variance(effort), normal, random.uniform());
    }
    return {answer, rt, rejected + (found ? 1 : 0)};
}

}  // namespace popout::inline POPOUT_ISA
