// Work across the lanes of registers that xsimd 8 lacks, or does through memory. It is written with
// the compilers' portable vector types, once for every instruction set.
#pragma once

#include <cstddef>
#include <cstring>
#include <utility>

#include "popout/detail/simd.hpp"

namespace popout::inline POPOUT_ISA::detail {

template <class T>
struct DoubleLanes {
    // NOLINTNEXTLINE(modernize-use-using): g++ ignores the attribute on a dependent alias.
    typedef T Type __attribute__((vector_size(Batch<double>::size * sizeof(T))));
};

/// Widens floats, if T is float.
template <class T>
Batch<double> load_doubles(const T* from) {
    typename DoubleLanes<T>::Type lanes;
    std::memcpy(&lanes, from, sizeof lanes);
    return {__builtin_convertvector(lanes, Batch<double>::register_type)};
}

template <class T>
void store_doubles(T* to, const Batch<double>& values) {
    const auto lanes = __builtin_convertvector(values.data, typename DoubleLanes<T>::Type);
    std::memcpy(to, &lanes, sizeof lanes);
}

/// Swaps a's lanes whose number has the bit `gap` set with b's lanes that have it clear.
template <std::size_t gap, class V, std::size_t... lane>
[[gnu::always_inline]] inline std::pair<V, V> exchange(const V& a, const V& b,
                                                       std::index_sequence<lane...> /*lanes*/) {
    constexpr std::size_t of_b = V::size;
    return {V(__builtin_shufflevector(a.data, b.data,
                                      ((lane & gap) == 0 ? lane : of_b + lane - gap)...)),
            V(__builtin_shufflevector(a.data, b.data,
                                      ((lane & gap) == 0 ? lane + gap : of_b + lane)...))};
}

/// Transposes a square of as many registers as they have lanes.
template <class V, std::size_t gap = 1>
[[gnu::always_inline]] inline void transpose(const V* from, V* to) {
    V next[V::size];
#pragma GCC unroll 8
    for (std::size_t row = 0; row < V::size; ++row) {
        const auto pair =
            exchange<gap>(from[row & ~gap], from[row | gap], std::make_index_sequence<V::size>{});
        (2 * gap == V::size ? to : next)[row] = (row & gap) == 0 ? pair.first : pair.second;
    }
    if constexpr (2 * gap < V::size) transpose<V, 2 * gap>(next, to);
}

/// Lane i of the result is the sum of row(i)'s lanes. Every row is summed by the same tree.
template <class V, std::size_t count = V::size, class Row>
[[gnu::always_inline]] inline V sum_rows(const Row& row, std::size_t first = 0) {
    if constexpr (count == 1) {
        return row(first);
    } else {
        constexpr std::size_t half = count / 2;
        const auto pair =
            exchange<half>(sum_rows<V, half>(row, first), sum_rows<V, half>(row, first + half),
                           std::make_index_sequence<V::size>{});
        return pair.first + pair.second;
    }
}

/// The sum of a register's lanes, in fewer steps than xsimd's horizontal additions take.
template <class V, std::size_t gap = V::size / 2>
[[gnu::always_inline]] inline typename V::value_type total(const V& lanes) {
    if constexpr (gap == 0) {
        return lanes.data[0];
    } else {
        return total<V, gap / 2>(
            lanes + exchange<gap>(lanes, lanes, std::make_index_sequence<V::size>{}).second);
    }
}

}  // namespace popout::inline POPOUT_ISA::detail
