// The comparison and response layers over a list of pairs.
//
// A pattern's row of drives holds what it sends to the comparison layer as a sample,
// a = h·Wm + bc, and then as a candidate, b = h·Wd. A pair's layer is z = σ(a + b), which is
// 1 / (1 + e^−a·e^−b): exponentials are taken once a pattern, and not once a pair.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "popout/comparator/kernels/logistic.hpp"

namespace popout::inline POPOUT_ISA {

/// A sample and a candidate, as indices of patterns.
struct PatternPair {
    std::uint32_t sample = 0;
    std::uint32_t candidate = 0;

    auto operator<=>(const PatternPair&) const = default;
};

namespace detail::neural {

/// Turns each drive x into e^−x, unless one is too large for that. Tells which.
inline bool exponentiate(Rows<float> drives) {
    const std::span<float> values = drives.flat();
    Wide largest(0.0F);
    for (std::size_t i = 0; i < values.size(); i += Wide::size) {
        largest = xsimd::max(largest, xsimd::abs(Wide::load_aligned(&values[i])));
    }
    if (xsimd::any(largest > Wide(exponent_limit))) return false;
    transform(values, [](Wide x) { return exp_of_minus(x); });
    return true;
}

struct Comparison {
    std::span<const PatternPair> pairs;
    /// Each unit's weight to "match" less that to "mismatch": all that a softmax of two can see.
    const float* readout;
    /// z, a row per pair.
    Rows<float> units;
};

template <std::size_t Width>
std::array<Narrow, Width> load_strip(const float* values) {
    std::array<Narrow, Width> strip;
    POPOUT_UNROLL
    for (std::size_t i = 0; i < Width; ++i) {
        strip[i] = Narrow::load_aligned(values + i * Narrow::size);
    }
    return strip;
}

/// Fills one strip of z = join(a, b), and adds its share to each pair's log odds of a match.
template <std::size_t Width, class Join>
[[gnu::noinline]] void compare_strip(const Comparison& operands, Rows<const float> drives,
                                     std::size_t column, Join join, float* log_odds) {
    const Comparison layer = operands;  // A local copy cannot alias the stores.
    const auto readout = load_strip<Width>(layer.readout + column);
    const auto compare = [&](std::size_t pair) {
        const auto [sample, candidate] = layer.pairs[pair];
        const auto a = load_strip<Width>(drives[sample] + column);
        const auto b = load_strip<Width>(drives[candidate] + layer.units.stride + column);
        Narrow sum(0.0F);
        POPOUT_UNROLL
        for (std::size_t i = 0; i < Width; ++i) {
            const Narrow z = join(a[i], b[i]);
            z.store_aligned(layer.units[pair] + column + i * Narrow::size);
            sum = xsimd::fma(z, readout[i], sum);
        }
        return sum;
    };
    std::size_t pair = 0;
    for (; pair + Narrow::size <= layer.pairs.size(); pair += Narrow::size) {
        std::array<Narrow, Narrow::size> sums;
        POPOUT_UNROLL
        for (std::size_t i = 0; i < sums.size(); ++i) sums[i] = compare(pair + i);
        (Narrow::load_aligned(log_odds + pair) + xsimd::haddp(sums.data()))
            .store_aligned(log_odds + pair);
    }
    for (; pair < layer.pairs.size(); ++pair) log_odds[pair] += sum_lanes(compare(pair));
}

/// Fills z and each pair's match unit, and uses up the drives. `offset` is the bias's log odds.
inline void compare(const Comparison& layer, Rows<float> drives, float offset,
                    std::span<float> match) {
    std::fill(match.begin(), match.end(), offset);
    const auto with = [&](auto join) {
        for_each_strip<Narrow>(layer.units.stride, [&](auto width, std::size_t column) {
            compare_strip<width>(layer, drives, column, join, match.data());
        });
    };
    if (drives.count < layer.pairs.size() && exponentiate(drives)) {
        with([](Narrow a, Narrow b) { return Narrow(1.0F) / xsimd::fma(a, b, Narrow(1.0F)); });
    } else {
        with([](Narrow a, Narrow b) { return logistic(a + b); });
    }
    transform(match, [](Wide x) { return logistic(x); });
}

}  // namespace detail::neural
}  // namespace popout::inline POPOUT_ISA
