// Competitive Guided Search as published: fixed weights, whatever the saliency.
#pragma once

#include "popout/response/competition.hpp"

namespace popout::inline POPOUT_ISA {

/// The default weights are about those reported for conjunction search.
struct CompetitiveResponse {
    double target_weight = 5;
    double quit_gain = 0.16;
    Timing timing{};

    void parameters(auto&& visit) {
        visit("target_weight", target_weight, between(1e-3, 1e6));
        visit("quit_gain", quit_gain, between(0, 1e6));
        timing.parameters(visit);
    }

    template <class V>
    [[nodiscard]] Competition<V> weights(const Cue<V>& cue) const {
        using detail::as;
        return {cue.targets * as<V>(target_weight), as<V>(quit_gain), as<V>(1)};
    }

    template <class T>
    Response respond(const Search<T>& search, ResponseState& state) const {
        const Cue<> cue{static_cast<double>(search.targets.size()), 0, 0};
        return compete(weights(cue), search.saliency.size() - search.targets.size(), timing,
                       state.random);
    }
};

}  // namespace popout::inline POPOUT_ISA
