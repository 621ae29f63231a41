// What a response policy is given, and what it returns.
#pragma once

#include <concepts>
#include <cstddef>
#include <span>

#include "popout/detail/policy.hpp"
#include "popout/detail/random.hpp"
#include "popout/display/display.hpp"
#include "popout/saliency/saliency.hpp"

namespace popout::inline POPOUT_ISA {

/// One trial, ready to be searched.
template <class T>
struct Search {
    const Saliency<T>& saliency;
    std::span<const std::size_t> targets;
    double rank = 0;                   ///< Of the most salient target; 0 if there is none.
    double unit = 1;                   ///< See SaliencyRanker::unit().
    const Display* display = nullptr;  ///< Null when the user supplied the activations.

    [[nodiscard]] bool present() const { return !targets.empty(); }
};

struct Response {
    bool answer = false;   ///< "Present".
    double rt = 0;         ///< In ms.
    double inspected = 0;  ///< How many items were looked at.
};

/// What response policies carry from one trial to the next.
struct ResponseState {
    static constexpr double rate = 0.05;  ///< The weight of the latest trial in a running value.

    Random random = Random();
    bool started = false;     ///< Whether the values below have been set from a trial.
    double threshold = 0;     ///< ThresholdResponse stops below this saliency,
    double spread = 0;        ///< and measures its steps in this running SD of saliency.
    double usual_target = 0;  ///< LearnedResponse's running mean of the targets' saliency.
};

inline constexpr Range durations = between(0, 1e6);

template <class Policy>
concept ResponsePolicy = requires(detail::First<Policy> policy, const Search<float> search,
                                  ResponseState state) {
    { policy.respond(search, state) } -> std::same_as<Response>;
};

}  // namespace popout::inline POPOUT_ISA
