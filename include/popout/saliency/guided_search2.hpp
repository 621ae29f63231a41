// Guided Search 2.0 (Wolfe, 1994), reconstructed from secondary accounts.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "popout/saliency/task_gains.hpp"

namespace popout::inline POPOUT_ISA {

/// Saliency = bottom-up contrast + top-down boost + Gaussian noise. Activations are at most 1, so
/// each weight is also the cap on what one channel can add.
struct GuidedSearch2 {
    static constexpr double unit = 100;

    double bottom_up = 200;  ///< The weight of every channel's contrast.
    /// The weight of a chosen channel's response, before contrast. The value is ours: it gives
    /// people's slopes in conjunction search, where the cap of 200 gives half of them.
    double top_down = 125;
    double noise = 100;          ///< The SD for a weak signal.
    double strong_signal = 400;  ///< Bottom-up activation past this shrinks the SD in proportion.
    /// A channel is chosen only if the target's mean response leads by more than this. Without it,
    /// chance differences between examples would pick a channel in a task that favours none.
    double min_advantage = 0.05;

    void parameters(auto&& visit) {
        visit("bottom_up", bottom_up, between(0, 1e6));
        visit("top_down", top_down, between(0, 1e6));
        visit("noise", noise, between(0, 1e6));
        visit("strong_signal", strong_signal, between(1e-3, 1e6));
        visit("min_advantage", min_advantage, unit_interval);
    }

    /// 1 for the channel of each dimension with the largest target-minus-distractor response.
    template <class T>
    [[nodiscard]] std::vector<double> choose_gains(std::span<const Example<T>> examples,
                                                   const Dimensions& dimensions) const {
        const auto means = detail::channel_means(examples, dimensions, detail::responses_of);
        const auto advantage = [&](std::size_t c) { return means.target[c] - means.distractor[c]; };
        std::vector<double> gains(means.target.size());
        std::size_t first = 0;
        for (const std::size_t count : dimensions) {
            std::size_t best = first;
            for (std::size_t c = first; c < first + count; ++c)
                best = advantage(c) > advantage(best) ? c : best;
            if (count > 0 && advantage(best) > min_advantage) gains[best] = 1;
            first += count;
        }
        return gains;
    }

    template <class T>
    void score(const FeatureMaps<T>& maps, const T* gains, Random& random, Saliency<T>& out,
               Saliency<T>& spare) const {
        using V = detail::Pack<T>;
        detail::sum_channels(
            maps.activations(), [](std::size_t) { return [](const auto& f) { return f; }; }, out);
        detail::weigh_channels(maps.responses(), gains, spare);
        const auto knee = static_cast<T>(strong_signal);
        detail::perturb(
            out, [&] { return detail::normal_block<T>(random); },
            [&](const V& contrast, const V& normal, std::size_t first) {
                const V upward = static_cast<T>(bottom_up) * contrast;
                const V downward = static_cast<T>(top_down) * V::load_aligned(spare.data() + first);
                const V sd = static_cast<T>(noise) * knee / xsimd::max(upward, V(knee));
                return upward + downward + sd * normal;
            });
    }
};

}  // namespace popout::inline POPOUT_ISA
