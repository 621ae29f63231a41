// Random numbers by the register. The stream is used the same way whatever the register's width.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "popout/detail/degrees.hpp"
#include "popout/detail/random.hpp"
#include "popout/detail/simd.hpp"

namespace popout::inline POPOUT_ISA::detail {

inline constexpr std::size_t noise_block = 16;

template <class T>
struct alignas(64) NoiseBlock : std::array<T, noise_block> {};

/// Values in (0, 1), of 23 bits each so that float and double agree.
template <class T>
NoiseBlock<T> uniform_block(Random& random) {
    auto words = random.words<noise_block / 2>();
    // Each half of a word becomes an odd number of 24 bits.
    for (std::uint64_t& word : words) word = (word & 0x00ffffff00ffffff) | 0x0000000100000001;
    const auto odd = std::bit_cast<std::array<std::int32_t, noise_block>>(words);
    NoiseBlock<T> block{};
    for (std::size_t i = 0; i < noise_block; ++i) block[i] = static_cast<T>(odd[i]) * T(0x1p-24);
    return block;
}

/// Standard normal values, by Box and Muller's method.
template <class T>
NoiseBlock<T> normal_block(Random& random) {
    constexpr std::size_t half = noise_block / 2;
    using V = std::conditional_t<(Batch<T>::size <= half), Batch<T>, Pack<T>>;
    NoiseBlock<T> block = uniform_block<T>(random);
    for (std::size_t i = 0; i < half; i += V::size) {
        const V radius = xsimd::sqrt(T(-2) * xsimd::log(V::load_aligned(&block[i])));
        const V angle = T(360) * V::load_aligned(&block[half + i]);
        (radius * cos_degrees(angle)).store_aligned(&block[i]);
        (radius * cos_degrees(angle - T(90))).store_aligned(&block[half + i]);
    }
    return block;
}

}  // namespace popout::inline POPOUT_ISA::detail
