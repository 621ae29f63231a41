// The update that Mozer & Baldwin name and do not try: the Beta closest to the switching mixture.
#pragma once

#include <algorithm>
#include <cmath>

#include "popout/learning/log_moments.hpp"
#include "popout/learning/updaters.hpp"

namespace popout::inline POPOUT_ISA {

/// Minimises KL(mixture ‖ Beta), where the mixture is λ × prior + (1 − λ) × equation 4. The
/// minimum matches E[ln ρ] and E[ln(1 − ρ)], and Newton's method finds it.
struct ClosestBetaUpdater {
    static constexpr bool trusted = true;

    double lambda = 0.3;
    /// A mixture of distant parts can be closest to a Beta with a count below 1, for which equation
    /// 3 is undefined. The search stays above this count, or the prior's if that is lower.
    double min_count = 2;

    void parameters(auto&& visit) {
        visit("lambda", lambda, unit_interval);
        visit("min_count", min_count, prior_counts);
    }

    template <class V>
    [[nodiscard]] Beta<V> update(const Beta<V>& belief, const Beta<V>& prior,
                                 const Evidence<V>& evidence) const {
        using std::abs, std::max, std::min;
        const Beta<V> posterior = CumulativeUpdater{}.update(belief, prior, evidence);
        if (lambda == 0) return posterior;
        if (lambda == 1) return prior;

        const detail::LogMoments<V> before(prior);
        const detail::LogMoments<V> after(posterior);
        const V on = mix(before.on, after.on);
        const V off = mix(before.off, after.off);
        const Beta<V> floor{min(V(min_count), prior.alpha), min(V(min_count), prior.beta)};
        Beta<V> closest = same_mean_and_variance(prior, posterior);
        closest = {max(closest.alpha, floor.alpha), max(closest.beta, floor.beta)};
        for (int iteration = 0; iteration < 50; ++iteration) {
            const Beta<V> step = newton_step(closest, on, off, floor);
            closest = {closest.alpha + step.alpha, closest.beta + step.beta};
            // Convergence is quadratic, so the error left is about the square of this.
            const V excess =
                max(abs(step.alpha) - 1e-4 * closest.alpha, abs(step.beta) - 1e-4 * closest.beta);
            if (negative(excess)) break;
        }
        return {max(closest.alpha, floor.alpha), max(closest.beta, floor.beta)};
    }

private:
    static bool negative(double value) { return value < 0; }
    static bool negative(const detail::Batch<double>& lanes) { return xsimd::all(lanes < 0.0); }

    template <class V>
    [[nodiscard]] V mix(const V& of_prior, const V& of_posterior) const {
        return lambda * of_prior + (1 - lambda) * of_posterior;
    }

    template <class V>
    [[nodiscard]] Beta<V> same_mean_and_variance(const Beta<V>& a, const Beta<V>& b) const {
        const auto variance = [](const Beta<V>& x) {
            return x.mean() * (1.0 - x.mean()) / (x.alpha + x.beta + 1.0);
        };
        const V mean = mix(a.mean(), b.mean());
        const V gap = a.mean() - b.mean();
        const V total = mean * (1.0 - mean) /
                            (mix(variance(a), variance(b)) + lambda * (1 - lambda) * gap * gap) -
                        1.0;
        return {mean * total, (1.0 - mean) * total};
    }

    /// The minimum of the local quadratic, with no count falling by more than half or below its
    /// floor.
    template <class V>
    static Beta<V> newton_step(const Beta<V>& at, const V& on, const V& off, const Beta<V>& floor) {
        using std::max;
        const detail::LogMoments<V> here(at);
        const V pull_alpha = on - here.on;
        const V pull_beta = off - here.off;
        const V scale =
            1.0 / (here.alpha_alpha * here.beta_beta - here.alpha_beta * here.alpha_beta);
        const V least_alpha = max(floor.alpha - at.alpha, -0.5 * at.alpha);
        const V least_beta = max(floor.beta - at.beta, -0.5 * at.beta);
        // Raising one count to its bound can only raise the best value of the other.
        const V alpha =
            max(least_alpha, scale * (here.beta_beta * pull_alpha - here.alpha_beta * pull_beta));
        const V beta = max(least_beta, (pull_beta - here.alpha_beta * alpha) / here.beta_beta);
        return {max(least_alpha, (pull_alpha - here.alpha_beta * beta) / here.alpha_alpha), beta};
    }
};

}  // namespace popout::inline POPOUT_ISA
