// The gains of Baldwin & Mozer (2006), reconstructed from Mozer & Baldwin's account.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <span>
#include <vector>

#include "popout/saliency/task_gains.hpp"

namespace popout::inline POPOUT_ISA {

/// Every activation carries Gaussian noise, so Σgf carries noise of SD σ‖g‖. Gains minimise the
/// target's expected rank, with g ≥ 0 and Σ|g − 1| ≤ budget. Both defaults are ours.
struct BaldwinMozer {
    static constexpr double unit = 1;

    double feature_noise = 0.15;  ///< σ
    double gain_budget = 4;

    void parameters(auto&& visit) {
        visit("feature_noise", feature_noise, between(1e-3, 1e3));
        visit("gain_budget", gain_budget, between(0, 1e4));
    }

    /// Projected gradient descent from equal gains, with a step that grows until it fails.
    template <class T>
    [[nodiscard]] std::vector<double> choose_gains(std::span<const Example<T>> examples,
                                                   const Dimensions& dimensions) const {
        Vector gains(detail::channel_count(dimensions), 1.0);
        Descent here = measure(examples, gains);
        double step = 1;
        for (int attempt = 0; attempt < 200 && step > 1e-3 && norm(here.slope) > 0; ++attempt) {
            Vector moved = gains;
            const double scale = step / norm(here.slope);
            for (std::size_t c = 0; c < gains.size(); ++c) moved[c] -= scale * here.slope[c];
            project(moved);
            const Descent there = norm(moved) > 0 ? measure(examples, moved) : here;
            if (there.losses < here.losses * (1 - 1e-7)) {
                gains = moved;
                here = there;
                step = std::min(2 * step, 1 + gain_budget);
            } else {
                step /= 4;
            }
        }
        return gains;
    }

    template <class T>
    void score(const FeatureMaps<T>& maps, const T* gains, Random& random, Saliency<T>& out,
               Saliency<T>& /*spare*/) const {
        using V = detail::Pack<T>;
        detail::weigh_channels(maps.activations(), gains, out);
        const T sd = static_cast<T>(feature_noise) *
                     std::sqrt(std::inner_product(gains, gains + maps.channels(), gains, T(0)));
        detail::perturb(
            out, [&] { return detail::normal_block<T>(random); },
            [sd](const V& sum, const V& normal, std::size_t /*first*/) {
                return sum + sd * normal;
            });
    }

private:
    using Vector = std::vector<double>;

    struct Descent {
        double losses;  // The expected number of distractors that beat the target.
        Vector slope;   // Its gradient, up to a positive factor.
    };

    static double norm(const Vector& v) {
        return std::sqrt(std::inner_product(v.begin(), v.end(), v.begin(), 0.0));
    }

    /// A distractor wins with probability ½ erfc(z), where z = g·(target − distractor) / (2σ‖g‖).
    template <class T>
    [[nodiscard]] Descent measure(std::span<const Example<T>> examples, const Vector& gains) const {
        const double length = norm(gains);
        Descent result{0, Vector(gains.size())};
        detail::for_each_rivalry(
            examples, detail::activations_of, [&](auto target, auto distractor) {
                double lead = 0;
                for (std::size_t c = 0; c < gains.size(); ++c)
                    lead += gains[c] * (target(c) - distractor(c));
                const double z = lead / (2 * feature_noise * length);
                result.losses += 0.5 * std::erfc(z);
                const double density = std::exp(-z * z);
                const double along = lead / (length * length);
                for (std::size_t c = 0; c < gains.size(); ++c) {
                    result.slope[c] -= density * (target(c) - distractor(c) - along * gains[c]);
                }
            });
        return result;
    }

    /// The nearest allowed gains: every change from 1 shrinks by one amount, found by bisection.
    void project(Vector& gains) const {
        const auto change = [](double gain, double shrink) {
            return std::max(-1.0,
                            std::copysign(std::max(0.0, std::abs(gain - 1) - shrink), gain - 1));
        };
        double low = 0;
        double high = norm(gains) + 1;
        for (int halving = 0; halving < 50; ++halving) {
            const double shrink = (low + high) / 2;
            double spent = 0;
            for (const double gain : gains) spent += std::abs(change(gain, shrink));
            (spent > gain_budget ? low : high) = shrink;
        }
        for (double& gain : gains) gain = 1 + change(gain, high);
    }
};

}  // namespace popout::inline POPOUT_ISA
