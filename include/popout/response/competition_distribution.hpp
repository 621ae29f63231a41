// The exact distribution of compete()'s answer and response time.
//
// After k of n distractors are rejected, the search finds the target with probability w/S, quits
// with q/S and goes on with (n − k)/S, where w and q are the target's and the quit unit's weights
// and S = w + q + n − k. Its time is a mixture of ex-Walds over these endings.
#pragma once

#include <cstddef>

#include "popout/response/competition.hpp"
#include "popout/response/ex_wald.hpp"

namespace popout::inline POPOUT_ISA {

/// For a register of trials, and one answer.
template <class T>
class AnswerDistribution {
public:
    using V = detail::Batch<T>;

    AnswerDistribution(const Competition<V>& search, bool answer)
        : search_(search),
          shift_(static_cast<T>(search.shift(answer))),
          if_found_(
              static_cast<T>(answer ? 1 - search.timing.motor_error : search.timing.motor_error)),
          if_quit_(
              static_cast<T>(answer ? search.timing.motor_error : 1 - search.timing.motor_error)) {}

    /// The probability of the answer.
    [[nodiscard]] V probability() const {
        return expectation([](const V& /*effort*/) { return V(T(1)); });
    }

    /// The joint density of the answer and the time, per ms.
    [[nodiscard]] V density(const V& rt) const {
        const detail::ExWald<T> ex_wald(search_.timing.residual_time, rt - shift_);
        return expectation([&](const V& effort) {
            return ex_wald(search_.mean_time(effort), search_.time_variance(effort));
        });
    }

    /// The mean time of the answer, multiplied by its probability.
    [[nodiscard]] V weighted_rt() const {
        const T residual = shift_ + static_cast<T>(search_.timing.residual_time);
        return expectation([&](const V& effort) { return residual + search_.mean_time(effort); });
    }

private:
    /// Σ over endings of P(ending, answer) × value(effort).
    template <class Value>
    [[nodiscard]] V expectation(const Value& value) const {
        const V zero(T(0));
        V sum = zero;
        const auto add = [&](const V& chance, const V& effort) {
            if (xsimd::any(chance > negligible)) sum += chance * value(effort);
        };
        V reached(T(1));
        for (std::size_t k = 0; xsimd::any(reached > zero); ++k) {
            const V rejected(static_cast<T>(k));
            const V left(static_cast<T>(search_.distractors - k));
            const V quit_weight = search_.quit_weight(static_cast<double>(k));
            const V total = search_.target_weight + quit_weight + left;
            const V share = reached / xsimd::max(total, V(T(1e-30)));
            add(if_found_ * share * search_.target_weight, rejected + search_.target_effort);
            // With nothing left to select, the search quits.
            add(if_quit_ * xsimd::select(total > T(1e-30), share * quit_weight, reached), rejected);
            reached = xsimd::select(share * left > negligible, share * left, zero);
        }
        return sum;
    }

    static constexpr T negligible = sizeof(T) == sizeof(float) ? T(1e-7) : T(1e-17);

    Competition<V> search_;
    T shift_;
    T if_found_;
    T if_quit_;
};

/// The same for one trial.
class CompetitionDistribution {
public:
    explicit CompetitionDistribution(const Competition<>& search)
        : search_{search.distractors, V(search.target_weight), V(search.quit_gain),
                  search.timing,      V(search.target_effort), search.decision_time,
                  search.pace_sd,     search.steep_quitting} {}

    [[nodiscard]] double probability(bool answer) const { return of(answer).probability().get(0); }
    [[nodiscard]] double density(bool answer, double rt) const {
        return of(answer).density(V(rt)).get(0);
    }
    [[nodiscard]] double mean_rt(bool answer) const {
        return of(answer).weighted_rt().get(0) / probability(answer);
    }

private:
    using V = detail::Batch<double>;

    [[nodiscard]] AnswerDistribution<double> of(bool answer) const { return {search_, answer}; }

    Competition<V> search_;
};

}  // namespace popout::inline POPOUT_ISA
