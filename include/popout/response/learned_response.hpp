// Competitive search driven by learned saliency. This model is our own.
#pragma once

#include <algorithm>
#include <cmath>

#include "popout/response/competition.hpp"

namespace popout::inline POPOUT_ISA {

struct LearnedResponse {
    double guidance = 0.5;
    double target_bias = 1;
    double speedup = 0.1;
    double quit_gain = 0.02;
    Timing timing{};

    void parameters(auto&& visit) {
        visit("guidance", guidance, between(0, 100));
        visit("target_bias", target_bias, between(1e-3, 1e6));
        visit("speedup", speedup, between(0, 100));
        visit("quit_gain", quit_gain, between(0, 1e6));
        timing.parameters(visit);
    }

    template <class V>
    [[nodiscard]] Competition<V> weights(const Cue<V>& cue) const {
        using detail::as, std::exp, std::max, std::min;
        const auto grow = [](double rate, const V& margin, double bound) {
            return exp(max(as<V>(-bound), min(as<V>(bound), as<V>(rate) * margin)));
        };
        return {cue.targets * as<V>(target_bias) * grow(guidance, cue.margin, 20),
                as<V>(quit_gain) * grow(2 * guidance, cue.usual_margin, 20),
                grow(speedup, cue.usual_margin - cue.margin, 3)};
    }

    template <class T>
    Response respond(const Search<T>& search, ResponseState& state) const {
        return compete(weights(read_cue(search, state)),
                       search.saliency.size() - search.targets.size(), timing, state.random);
    }
};

}  // namespace popout::inline POPOUT_ISA
