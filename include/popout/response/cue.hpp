// What a competitive policy reads from a trial. Reducing saliency to these few numbers is what
// gives such a policy a likelihood.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>

#include "popout/response/competition.hpp"

namespace popout::inline POPOUT_ISA {

/// Margins are in Search::unit, above the distractors' mean saliency, and 0 without distractors.
template <class V = double>
struct Cue {
    std::size_t targets = 0;
    std::size_t distractors = 0;
    V margin{};           ///< Of the targets' mean; 0 if there is none.
    V expected_margin{};  ///< Of a target as salient as recent ones have been.
};

/// Reads a trial's cue, and then moves the running mean of the targets' saliency on.
template <class T>
Cue<> read_cue(const Search<T>& search, ResponseState& state) {
    const Saliency<T>& saliency = search.saliency;
    Cue<> cue{search.targets.size(), saliency.size() - search.targets.size()};
    if (cue.distractors == 0) return cue;

    // Measuring from one item keeps the sums small, and exactly 0 when all items tie.
    const T origin = saliency[0];
    double of_targets = 0;
    for (const std::size_t target : search.targets) of_targets += saliency[target] - origin;
    // Reciprocals need not wait for the saliency, as divisions would.
    const auto share = [](std::size_t count) { return 1.0 / std::max(1, static_cast<int>(count)); };
    const double per_unit = 1 / search.unit;
    const double distractor =
        origin + (saliency.total(origin) - of_targets) * share(cue.distractors);
    const double target = search.present() ? origin + of_targets * share(cue.targets) : distractor;
    if (!state.started) state.usual_target = target;
    cue.margin = (target - distractor) * per_unit;
    cue.expected_margin = (state.usual_target - distractor) * per_unit;
    if (search.present()) {
        state.started = true;
        state.usual_target += ResponseState::rate * (target - state.usual_target);
    }
    return cue;
}

/// competition(cue) is a template over V, so that fitting can take a register of trials at a time.
template <class Policy>
concept CompetitivePolicy = requires(const Policy policy, Cue<> cue) {
    { policy.competition(cue) } -> std::same_as<Competition<>>;
};

}  // namespace popout::inline POPOUT_ISA
