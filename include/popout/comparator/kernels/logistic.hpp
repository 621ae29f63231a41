// The exponential and the logistic on registers.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <span>

#include "popout/comparator/kernels/matrix.hpp"

namespace popout::inline POPOUT_ISA {
namespace detail::neural {

/// Within this of zero, e^x is a normal float.
inline constexpr float exponent_limit = 80;

/// e^−x, for x within the limit; xsimd::exp spends most of its time on cases outside it. With
/// −x·log₂e = n + f and |f| ≤ ½, a minimax polynomial gives 2^f to 1e-7, and n joins its exponent.
template <class Register>
[[gnu::always_inline]] inline Register exp_of_minus(Register x) {
    using Bits = xsimd::batch<std::int32_t, typename Register::arch_type>;
    const Register scale(-std::numbers::log2e_v<float>);
    const Register rounder(0x1.8p23F);  // Adding this leaves the nearest integer in the low bits.
    const Register n = xsimd::fma(x, scale, rounder);
    const Register f = xsimd::fma(x, scale, rounder - n);
    Register power(0.00132647274F);
    POPOUT_UNROLL
    for (const float term : {0.00967151288F, 0.0555073375F, 0.240222421F, 0.693146978F, 1.0F}) {
        power = xsimd::fma(power, f, Register(term));
    }
    return std::bit_cast<Register>(std::bit_cast<Bits>(power) + (std::bit_cast<Bits>(n) << 23));
}

template <class Register>
[[gnu::always_inline]] inline Register logistic(Register x) {
    x = xsimd::min(xsimd::max(x, Register(-exponent_limit)), Register(exponent_limit));
    return Register(1.0F) / (Register(1.0F) + exp_of_minus(x));
}

/// Replaces each register of aligned, padded values by function(register).
template <class Function>
[[gnu::flatten]] void transform(std::span<float> values, Function function) {
    for (std::size_t i = 0; i < values.size(); i += Wide::size) {
        function(Wide::load_aligned(&values[i])).store_aligned(&values[i]);
    }
}

}  // namespace detail::neural
}  // namespace popout::inline POPOUT_ISA
