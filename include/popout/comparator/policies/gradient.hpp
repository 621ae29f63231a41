// Where the error goes that reaches the memory module's output.
#pragma once

#include <concepts>

#include "popout/detail/isa.hpp"

namespace popout::inline POPOUT_ISA {

/// With δ the gradient at the comparison layer's input, the sample's code gets to_sample·δWmᵀ and
/// the candidate's gets δWdᵀ + to_candidate·δWmᵀ.
struct MemoryError {
    float to_sample = 0;
    float to_candidate = 0;
};

template <class Policy>
concept GradientPolicy = requires(const Policy& gradient) {
    { gradient.memory_error() } -> std::same_as<MemoryError>;
};

/// What the LENS simulator does with this network. It does not unroll time and its shut gates pass
/// error, so the memory's error lands on the candidate.
struct LensGradient {
    static MemoryError memory_error() { return {.to_sample = 0, .to_candidate = 1}; }
};

/// The true gradient of the loss.
struct ExactGradient {
    static MemoryError memory_error() { return {.to_sample = 1, .to_candidate = 0}; }
};

}  // namespace popout::inline POPOUT_ISA
