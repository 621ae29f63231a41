// Competitive search driven by learned saliency. This model is our own.
#pragma once

#include <algorithm>
#include <cmath>

#include "popout/response/cue.hpp"

namespace popout::inline POPOUT_ISA {

/// An item's weight grows as exp(guidance × saliency), with the distractors pooled at their mean.
/// The quit unit weighs as much more as a target would be expected to, so that a display in which
/// one would stand out is given up sooner. Rank cannot tell a strong pop-out from a weak one, so
/// the target's margin also shortens its identification.
struct LearnedResponse {
    double guidance = 1;
    double target_bias = 2.5;  ///< The target's weight at no margin: what the channels do not see.
    double speedup = 0.15;     ///< The target takes exp(−speedup × margin) of an item's time.
    double quit_gain = 7e-6;   ///< After k rejections the quit unit weighs this × k⁴.
    double decision_time = 150;
    double pace_sd = 0.15;  ///< How much whole trials differ in speed, as a share of their time.
    double crowding = 1;    ///< Each doubling of the set size from 8 multiplies an item's time.
    Timing timing{
        .item_time = 35, .item_sd = 35, .yes_time = 220, .no_time = 240, .residual_time = 60};

    void parameters(auto&& visit) {
        visit("guidance", guidance, between(0, 100));
        visit("target_bias", target_bias, between(1e-3, 1e6));
        visit("speedup", speedup, between(0, 100));
        visit("quit_gain", quit_gain, between(0, 1e6));
        visit("decision_time", decision_time, durations);
        visit("pace_sd", pace_sd, between(0, 10));
        visit("crowding", crowding, between(0.25, 4));
        timing.parameters(visit);
    }

    template <class V>
    [[nodiscard]] Competition<V> competition(const Cue<V>& cue) const {
        using detail::as, std::exp, std::max, std::min;
        // The bounds keep every weight and time finite in float.
        const auto grow = [](double rate, const V& margin, double bound) {
            return exp(max(as<V>(-bound), min(as<V>(bound), as<V>(rate) * margin)));
        };
        const bool present = cue.targets > 0;
        Competition<V> search{
            .distractors = cue.distractors,
            .target_weight = present ? as<V>(static_cast<double>(cue.targets) * target_bias) *
                                           grow(guidance, cue.margin, 20)
                                     : as<V>(0),
            .quit_gain = as<V>(quit_gain) * grow(guidance, cue.expected_margin, 20),
            .timing = timing,
            .target_effort = present ? grow(-speedup, cue.margin, 8) : as<V>(1),
            .decision_time = decision_time,
            .pace_sd = pace_sd,
            .steep_quitting = true,
        };
        if (crowding != 1) {
            const auto items = max<std::size_t>(1, cue.targets + cue.distractors);
            search.timing.item_time *=
                std::pow(crowding, std::log2(static_cast<double>(items) / 8));
        }
        return search;
    }

    template <class T>
    Response respond(const Search<T>& search, ResponseState& state) const {
        return compete(competition(read_cue(search, state)), state.random);
    }
};

}  // namespace popout::inline POPOUT_ISA
