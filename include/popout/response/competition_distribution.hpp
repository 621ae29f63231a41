// The exact distribution of compete()'s answer and response time.
//
// After k rejections the search finds the target with probability w/S, quits with kq/S and goes on
// with (n − k)/S, where S = w + kq + n − k. Its time is a mixture of ex-Walds over these endings.
#pragma once

#include <cstddef>

#include "popout/response/ex_wald.hpp"

namespace popout::inline POPOUT_ISA {

/// For a register of trials with the same number of distractors, and one answer.
template <class T>
class AnswerDistribution {
public:
    using V = detail::Batch<T>;

    AnswerDistribution(const Competition<V>& weights, std::size_t distractors, const Timing& timing,
                       bool answer)
        : weights_(weights),
          distractors_(distractors),
          timing_(timing),
          shift_(static_cast<T>(answer ? timing.yes_time : timing.no_time)),
          if_found_(static_cast<T>(answer ? 1 - timing.motor_error : timing.motor_error)),
          if_quit_(static_cast<T>(answer ? timing.motor_error : 1 - timing.motor_error)) {}

    /// The probability of the answer.
    [[nodiscard]] V probability() const {
        return expectation([](const V& /*effort*/) { return V(T(1)); });
    }

    /// The joint density of the answer and the time, per ms.
    [[nodiscard]] V density(const V& rt) const {
        return expectation(detail::ExWald<T>(timing_, rt - shift_));
    }

    /// The mean time of the answer, multiplied by its probability.
    [[nodiscard]] V weighted_rt() const {
        const T residual = shift_ + static_cast<T>(timing_.residual_time);
        return expectation(
            [&](const V& effort) { return residual + static_cast<T>(timing_.item_time) * effort; });
    }

private:
    /// Σ over endings of P(ending, answer) × value(effort).
    template <class Value>
    [[nodiscard]] V expectation(const Value& value) const {
        const V zero(T(0));
        const bool can_find = xsimd::any(weights_.target_weight > zero);
        const bool can_quit = xsimd::any(weights_.quit_gain > zero);
        V sum = zero;
        V reached(T(1));
        for (std::size_t k = 0; k <= distractors_; ++k) {
            const V rejected(static_cast<T>(k));
            const V left(static_cast<T>(distractors_ - k));
            const V quit_weight = rejected * weights_.quit_gain;
            const V total = weights_.target_weight + quit_weight + left;
            // With nothing left to select, the search quits.
            const V share = reached / xsimd::max(total, V(T(1e-30)));
            const V quits = xsimd::select(total > zero, share * quit_weight, reached);
            if (can_find)
                sum += if_found_ * share * weights_.target_weight *
                       value(rejected + weights_.target_effort);
            if ((k > 0 && can_quit) || k == distractors_) sum += if_quit_ * quits * value(rejected);
            reached = xsimd::select(share * left > negligible, share * left, zero);
            if (xsimd::all(reached == zero)) break;
        }
        return sum;
    }

    static constexpr T negligible = sizeof(T) == sizeof(float) ? T(1e-8) : T(1e-17);

    Competition<V> weights_;
    std::size_t distractors_;
    Timing timing_;
    T shift_;
    T if_found_;
    T if_quit_;
};

/// The same for one trial.
class CompetitionDistribution {
public:
    CompetitionDistribution(const Competition<>& weights, std::size_t distractors,
                            const Timing& timing)
        : weights_(weights), distractors_(distractors), timing_(detail::validated(timing)) {}

    [[nodiscard]] double probability(bool answer) const { return of(answer).probability().get(0); }
    [[nodiscard]] double density(bool answer, double rt) const {
        return of(answer).density(V(rt)).get(0);
    }
    [[nodiscard]] double mean_rt(bool answer) const {
        return of(answer).weighted_rt().get(0) / probability(answer);
    }

private:
    using V = detail::Batch<double>;

    [[nodiscard]] AnswerDistribution<double> of(bool answer) const {
        return {{V(weights_.target_weight), V(weights_.quit_gain), V(weights_.target_effort)},
                distractors_,
                timing_,
                answer};
    }

    Competition<> weights_;
    std::size_t distractors_;
    Timing timing_;
};

}  // namespace popout::inline POPOUT_ISA
