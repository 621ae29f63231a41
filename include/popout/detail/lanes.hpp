// Work across the lanes of registers that xsimd 8 lacks, or does through memory. It is written with
// the compilers' portable vector types, once for every instruction set.
#pragma once

#include <bit>
#include <cstddef>
#include <cstring>
#include <utility>

#include "popout/detail/simd.hpp"

namespace popout::inline POPOUT_ISA::detail {

template <class T, std::size_t count>
struct VectorOf {
    // NOLINTNEXTLINE(modernize-use-using): g++ ignores the attribute on a dependent alias.
    typedef T Type __attribute__((vector_size(count * sizeof(T))));
};

template <class T, std::size_t count = Batch<double>::size>
using Lanes = typename VectorOf<T, count>::Type;

/// Converts `count` numbers in registers. Lane by lane, since g++ 12 splits
/// __builtin_convertvector.
template <std::size_t count, class From, class To>
[[gnu::always_inline]] inline void convert(const From* from, To* to) {
    Lanes<From, count> lanes;
    std::memcpy(&lanes, from, sizeof lanes);
    [&]<std::size_t... lane>(std::index_sequence<lane...>) __attribute__((always_inline)) {
        const Lanes<To, count> converted{static_cast<To>(lanes[lane])...};
        std::memcpy(to, &converted, sizeof converted);
    }
    (std::make_index_sequence<count>{});
}

/// Widens floats, if T is float.
template <class T>
Batch<double> load_doubles(const T* from) {
    double values[Batch<double>::size];
    convert<Batch<double>::size>(from, values);
    return Batch<double>::load_unaligned(values);
}

template <class T>
void store_doubles(T* to, const Batch<double>& values) {
    const auto lanes = __builtin_convertvector(values.data, Lanes<T>);
    std::memcpy(to, &lanes, sizeof lanes);
}

/// Lane i of the result is lane source(i) of a's lanes followed by b's.
template <class Result, auto source, class V>
[[gnu::always_inline]] inline Result shuffled(const V& a, const V& b) {
    return [&]<std::size_t... lane>(std::index_sequence<lane...>) __attribute__((always_inline)) {
        using Typed = Lanes<typename V::value_type, V::size>;
        return std::bit_cast<Result>(__builtin_shufflevector(
            std::bit_cast<Typed>(a), std::bit_cast<Typed>(b), source(lane)...));
    }
    (std::make_index_sequence<Result::size>{});
}

/// An unaligned load that happens once. g++ would otherwise repeat it in each instruction that uses
/// the value, and a loop of multiply-adds would wait on its loads.
template <class T>
[[gnu::always_inline]] inline Batch<T> load_once(const T* from) {
    // NOLINTNEXTLINE(modernize-use-using)
    typedef T Loose __attribute__((vector_size(sizeof(Batch<T>)), aligned(sizeof(T)), may_alias));
    const Lanes<T, Batch<T>::size> lanes = *reinterpret_cast<const volatile Loose*>(from);
    return std::bit_cast<Batch<T>>(lanes);
}

/// True in the first `count` lanes of a pack.
template <class T>
auto first_lanes(std::size_t count) {
    static constexpr T numbers[] = {0, 1, 2, 3, 4, 5, 6, 7};
    return Pack<T>::load_unaligned(numbers) < static_cast<T>(static_cast<int>(count));
}

/// A pack in each part of the widest register.
template <class T>
Batch<T> load_repeated(const T* from) {
    const auto pack = Pack<T>::load_aligned(from);
    return shuffled<Batch<T>, [](std::size_t lane) { return lane; }>(pack, pack);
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

/// Within each 128 bits, lane i of the result is the sum of those bits of row(i). Shuffles that
/// stay within 128 bits are the cheapest.
template <class V, std::size_t count, class Row>
[[gnu::always_inline]] inline V sum_locally(const Row& row, std::size_t first) {
    if constexpr (count == 1) {
        return row(first);
    } else {
        constexpr auto even = [](std::size_t lane) {
            constexpr std::size_t local = 16 / sizeof(typename V::value_type);
            const std::size_t twice = 2 * (lane % local);
            return lane / local * local + twice % local + twice / local * V::size;
        };
        constexpr auto odd = [](std::size_t lane) { return decltype(even){}(lane) + 1; };
        const V a = sum_locally<V, count / 2>(row, first);
        const V b = sum_locally<V, count / 2>(row, first + count / 2);
        return shuffled<V, even>(a, b) + shuffled<V, odd>(a, b);
    }
}

/// Lane i of the result is the sum of pack i, where rows(0), rows(1), … are widest registers that
/// hold the packs in order. Every pack is summed by the same tree.
template <class T, class Rows>
[[gnu::always_inline]] inline Pack<T> sum_packs(const Rows& rows) {
    using P = Pack<T>;
    constexpr std::size_t local = 16 / sizeof(T);
    const auto a = sum_locally<Batch<T>, local>(rows, 0);
    if constexpr (P::size == local) {
        return a;
    } else {
        constexpr bool paired = Batch<T>::size > P::size;
        const auto b = paired ? a : sum_locally<Batch<T>, local>(rows, local);
        constexpr auto low = [](std::size_t i) {
            return paired ? i % 2 * P::size + i / 2 : i / local * P::size + i % local;
        };
        constexpr auto high = [](std::size_t i) { return decltype(low){}(i) + local; };
        return shuffled<P, low>(a, b) + shuffled<P, high>(a, b);
    }
}

/// The sum of a vector's lanes, by halves.
template <class Vector>
[[gnu::always_inline]] inline auto sum_lanes(const Vector& lanes) {
    constexpr std::size_t half = sizeof lanes / sizeof lanes[0] / 2;
    if constexpr (half == 1) {
        return lanes[0] + lanes[1];
    } else {
        return [&]<std::size_t... i>(std::index_sequence<i...>) __attribute__((always_inline)) {
            return sum_lanes(__builtin_shufflevector(lanes, lanes, i...) +
                             __builtin_shufflevector(lanes, lanes, half + i...));
        }
        (std::make_index_sequence<half>{});
    }
}

template <class T, class Arch>
T sum_lanes(const xsimd::batch<T, Arch>& lanes) {
    return sum_lanes(lanes.data);
}

}  // namespace popout::inline POPOUT_ISA::detail
