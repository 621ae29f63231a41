// Pairs of neighbouring items.
//
// Whether two items are neighbours is too random for a branch. So every candidate is written to
// the list, and the list's end moves past only the real ones.
#pragma once

#include <cstddef>
#include <cstdint>

#include "popout/detail/isa.hpp"

namespace popout::inline POPOUT_ISA::detail {

/// Pairs are handed on a listful at a time, each pair once.
template <class T>
struct PairList {
    static constexpr std::size_t capacity = 1024;
    /// The most candidates that may be written between two checks of the size.
    static constexpr std::size_t stretch = 256;

    alignas(64) T closeness[capacity];  // 1 / distance
    std::uint64_t items[capacity];      // Two numbers in one, so that a candidate takes one store.
    std::size_t size;

    static std::uint64_t join(std::uint64_t first, std::uint64_t second) {
        return first << 32 | second;
    }
    [[nodiscard]] std::size_t first(std::size_t pair) const { return items[pair] >> 32; }
    [[nodiscard]] std::size_t second(std::size_t pair) const { return items[pair] & INT32_MAX; }
};

}  // namespace popout::inline POPOUT_ISA::detail
