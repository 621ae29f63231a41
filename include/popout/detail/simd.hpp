// The SIMD vocabulary of the library.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <vector>

// g++ 12 warns about the deliberately undefined registers in its own AVX-512 header.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <xsimd/xsimd.hpp>
#pragma GCC diagnostic pop

#include "popout/detail/isa.hpp"

// Without optimisation, g++ cannot compile xsimd 8's select() of integers for AVX-512BW, which its
// log() and exp() use as well. These go through the version for AVX-512F.
#if XSIMD_VERSION_MAJOR < 9 && defined(_mm512_mask_blend_epi8)
#define POPOUT_MEND_SELECT(T)                                                                     \
    template <>                                                                                   \
    inline xsimd::batch<T> xsimd::kernel::select(const batch_bool<T>& which, const batch<T>& yes, \
                                                 const batch<T>& no,                              \
                                                 requires_arch<avx512bw>) noexcept {              \
        return select(which, yes, no, avx512f{});                                                 \
    }
POPOUT_MEND_SELECT(std::int8_t)
POPOUT_MEND_SELECT(std::int32_t)
POPOUT_MEND_SELECT(std::int64_t)
#undef POPOUT_MEND_SELECT
#endif

namespace popout::inline POPOUT_ISA {

/// The instruction set that this translation unit was compiled for.
inline std::string_view instruction_set() { return xsimd::default_arch::name(); }

namespace detail {

/// The widest register.
template <class T>
using Batch = xsimd::batch<T>;

/// A register of at most 256 bits, which an item's eight float channels fill exactly.
template <class T>
using Pack = std::conditional_t<(sizeof(Batch<T>) > 32),
                                xsimd::make_sized_batch_t<T, 32 / sizeof(T)>, Batch<T>>;

/// Storage that starts on a cache line.
template <class T>
using AlignedVector = std::vector<T, xsimd::aligned_allocator<T, 64>>;

constexpr std::size_t round_up(std::size_t count, std::size_t multiple) {
    return (count + multiple - 1) / multiple * multiple;
}

}  // namespace detail
}  // namespace popout::inline POPOUT_ISA
