// A network's answers to all of a lesson at once.
#pragma once

#include <cstddef>
#include <span>

#include "popout/comparator/forward.hpp"

namespace popout::inline POPOUT_ISA {

/// Gives what presenting each pair event by event would, many times faster, and leaves the
/// network's memory alone. Running it again allocates nothing.
class ComparatorEvaluation {
public:
    ComparatorEvaluation() = default;

    template <class Net>
    ComparatorEvaluation(const Net& net, const Lesson& lesson) {
        run(net, lesson);
    }

    template <class Net>
    void run(const Net& net, const Lesson& lesson) {
        net.check(lesson);
        forward_.run(net.weights(), net.settings().encoder, lesson);
    }

    /// The match unit for each of the lesson's pairs().
    [[nodiscard]] std::span<const float> match() const { return forward_.matches(); }

    /// A hidden layer, from 0, for one of the lesson's patterns().
    [[nodiscard]] std::span<const float> hidden(std::size_t layer, std::size_t pattern) const {
        return forward_.hidden_units(layer, pattern);
    }

private:
    detail::neural::Forward forward_;
};

}  // namespace popout::inline POPOUT_ISA
