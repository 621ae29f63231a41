// What the network is told: the loss, as its gradient at each pair's log odds of a match.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "popout/comparator/lesson.hpp"

namespace popout::inline POPOUT_ISA {

/// errors(lesson, match, out) fills `out`; both spans hold a value for each of the lesson's pairs.
template <class Policy>
concept FeedbackPolicy = requires(const Policy& feedback, const Lesson& lesson,
                                  std::span<const float> match, std::span<float> out) {
    feedback.errors(lesson, match, out);
};

/// The chance that at least one of a trial's comparisons gives "match": 1 − Π(1 − m), summed in a
/// form that keeps its digits when every m is small.
inline float chance_of_present(const Lesson::Trial& trial, std::span<const float> match) {
    float present = 0;
    for (const std::uint32_t pair : trial.pairs) present += (1 - present) * match[pair];
    return present;
}

/// The paper's: cross-entropy on every comparison.
struct ComparisonFeedback {
    static void errors(const Lesson& lesson, std::span<const float> match, std::span<float> out) {
        const auto error = [&](auto load, std::size_t i) {
            return load(&lesson.weights()[i]) * (load(&match[i]) - load(&lesson.targets()[i]));
        };
        detail::neural::generate(out, error);
    }
};

/// Proposed by the authors: cross-entropy on the trial's answer alone. We read the answer as
/// chance_of_present, P. The gradient is then m on an absent trial and −m(1 − P)/P on a present
/// one.
struct FinalResponseFeedback {
    static void errors(const Lesson& lesson, std::span<const float> match, std::span<float> out) {
        std::fill(out.begin(), out.end(), 0.0F);
        for (const Lesson::Trial& trial : lesson.trials()) {
            // The floor keeps weight/P finite.
            const float present = std::max(chance_of_present(trial, match), 1e-30F);
            const float scale = trial.weight * (trial.present ? (present - 1) / present : 1);
            for (const std::uint32_t pair : trial.pairs) out[pair] += scale * match[pair];
        }
    }
};

}  // namespace popout::inline POPOUT_ISA
