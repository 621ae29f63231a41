// Competitive Guided Search as published: fixed weights, whatever the saliency.
#pragma once

#include "popout/response/cue.hpp"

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
    [[nodiscard]] Competition<V> competition(const Cue<V>& cue) const {
        return {cue.distractors, detail::as<V>(static_cast<double>(cue.targets) * target_weight),
                detail::as<V>(quit_gain), timing};
    }

    template <class T>
    Response respond(const Search<T>& search, ResponseState& state) const {
        const Cue<> cue{search.targets.size(), search.saliency.size() - search.targets.size()};
        return compete(competition(cue), state.random);
    }
};

}  // namespace popout::inline POPOUT_ISA
