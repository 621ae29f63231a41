// The gains of Navalpakkam & Itti (2006), reconstructed from Mozer & Baldwin's account.
#pragma once

#include <cstddef>
#include <numeric>
#include <span>
#include <vector>

#include "popout/saliency/task_gains.hpp"

namespace popout::inline POPOUT_ISA {

/// Gains maximise E[target's Σgf] / E[distractor's Σgf], with every g ≥ min_gain and a mean of 1.
/// An item is attended with probability proportional to its Σgf.
struct NavalpakkamItti {
    static constexpr double unit = 1;

    double min_gain = 0.01;  ///< The model asks only for g > 0, where no maximum exists.

    void parameters(auto&& visit) { visit("min_gain", min_gain, above(0, 1)); }

    /// A ratio of linear functions peaks at a corner of the simplex, where one channel has all the
    /// spare gain. Equal gains stay if no corner is better.
    template <class T>
    [[nodiscard]] std::vector<double> choose_gains(std::span<const Example<T>> examples,
                                                   const Dimensions& dimensions) const {
        const auto means = detail::channel_means(examples, dimensions, detail::activations_of);
        const std::size_t channels = means.target.size();
        const double all_target = std::accumulate(means.target.begin(), means.target.end(), 0.0);
        const double all_distractor =
            std::accumulate(means.distractor.begin(), means.distractor.end(), 0.0);
        const double spare = static_cast<double>(channels) * (1 - min_gain);
        std::vector<double> gains(channels, 1.0);
        double best = all_target / all_distractor;
        for (std::size_t c = 0; c < channels; ++c) {
            const double ratio = (min_gain * all_target + spare * means.target[c]) /
                                 (min_gain * all_distractor + spare * means.distractor[c]);
            if (ratio > best) {
                best = ratio;
                gains.assign(channels, min_gain);
                gains[c] += spare;
            }
        }
        return gains;
    }

    /// Saliency is ln(Σgf / E) with E exponential. Falling order is then that of a race, which is
    /// sampling without replacement in proportion to Σgf.
    template <class T>
    void score(const FeatureMaps<T>& maps, const T* gains, Random& random, Saliency<T>& out,
               Saliency<T>& /*spare*/) const {
        using V = detail::Pack<T>;
        detail::weigh_channels(maps.activations(), gains, out);
        detail::perturb(
            out, [&] { return detail::uniform_block<T>(random); },
            [](const V& weight, const V& uniform, std::size_t /*first*/) {
                return xsimd::log((weight + T(1e-9)) / -xsimd::log(uniform));
            });
    }
};

}  // namespace popout::inline POPOUT_ISA
