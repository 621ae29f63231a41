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

/// Whether codes in [0, 1] always give drives within the exponent's limit. The last row of the
/// weights is the bias.
inline bool drives_are_bounded(Rows<const float> weights) {
    for (std::size_t column = 0; column < weights.stride; column += Wide::size) {
        Wide highest(0.0F);
        Wide lowest(0.0F);
        for (std::size_t row = 0; row < weights.count; ++row) {
            const Wide weight = Wide::load_aligned(weights[row] + column);
            highest += xsimd::max(weight, Wide(0.0F));
            lowest += xsimd::min(weight, Wide(0.0F));
        }
        if (xsimd::any(xsimd::max(highest, -lowest) > Wide(exponent_limit))) return false;
    }
    return true;
}

struct Comparison {
    std::span<const PatternPair> pairs;
    /// Each unit's weight to "match" less that to "mismatch": all that a softmax of two can see.
    const float* readout;
    /// z, strip by strip, and within a strip pair by pair.
    Rows<float> units;

    [[nodiscard]] float* strip(std::size_t column) const {
        return units.data + column * units.count;
    }
};

template <std::size_t Width>
using Strip = std::array<Narrow, Width>;

template <std::size_t Width>
Strip<Width> load_strip(const float* values) {
    Strip<Width> strip;
    POPOUT_UNROLL
    for (std::size_t i = 0; i < Width; ++i) {
        strip[i] = Narrow::load_aligned(values + i * Narrow::size);
    }
    return strip;
}

template <std::size_t Width>
void store_strip(const Strip<Width>& strip, float* values) {
    POPOUT_UNROLL
    for (std::size_t i = 0; i < Width; ++i) strip[i].store_aligned(values + i * Narrow::size);
}

template <std::size_t Width>
void add_scaled(Strip<Width>& sums, float scale, const float* values) {
    const auto strip = load_strip<Width>(values);
    POPOUT_UNROLL
    for (std::size_t i = 0; i < Width; ++i) sums[i] = xsimd::fma(Narrow(scale), strip[i], sums[i]);
}

/// Fills one strip of z = join(a, b), and adds its share to each pair's log odds of a match.
template <std::size_t Width, class Join>
[[gnu::noinline, gnu::flatten]] void compare_strip(const Comparison& layer,
                                                   Rows<const float> drives, std::size_t column,
                                                   Join join, float* log_odds) {
    const auto readout = load_strip<Width>(layer.readout + column);
    const float* as_sample = drives.data + column;
    const float* as_candidate = as_sample + layer.units.stride;
    const PatternPair* pair = layer.pairs.data();
    float* units = layer.strip(column);
    const auto compare_next = [&] {
        Strip<Width> z = load_strip<Width>(as_sample + pair->sample * drives.stride);
        const auto b = load_strip<Width>(as_candidate + pair->candidate * drives.stride);
        POPOUT_UNROLL
        for (std::size_t i = 0; i < Width; ++i) z[i] = join(z[i], b[i]);
        store_strip(z, units);
        units += Width * Narrow::size;
        ++pair;
        Narrow sum = z[0] * readout[0];
        POPOUT_UNROLL
        for (std::size_t i = 1; i < Width; ++i) sum = xsimd::fma(z[i], readout[i], sum);
        return sum;
    };
    std::size_t left = layer.pairs.size();
    for (; left >= Narrow::size; left -= Narrow::size, log_odds += Narrow::size) {
        Strip<Narrow::size> sums;
        POPOUT_UNROLL
        for (Narrow& sum : sums) sum = compare_next();
        (Narrow::load_aligned(log_odds) + xsimd::haddp(sums.data())).store_aligned(log_odds);
    }
    for (; left > 0; --left) *log_odds++ += sum_lanes(compare_next());
}

/// Fills z and each pair's match unit, and uses up the drives. `offset` is the bias's log odds.
/// `by_pattern` needs drives_are_bounded().
inline void compare(const Comparison& layer, Rows<float> drives, bool by_pattern, float offset,
                    std::span<float> match) {
    std::fill(match.begin(), match.end(), offset);
    const auto with = [&](auto join) {
        for_each_strip<Narrow>(layer.units.stride, [&](auto width, std::size_t column) {
            compare_strip<width>(layer, drives, column, join, match.data());
        });
    };
    if (by_pattern) {
        transform(drives.flat(), [](Wide x) { return exp_of_minus(x); });
        with([](Narrow a, Narrow b) { return Narrow(1.0F) / xsimd::fma(a, b, Narrow(1.0F)); });
    } else {
        with([](Narrow a, Narrow b) { return logistic(a + b); });
    }
    transform(match, [](Wide x) { return logistic(x); });
}

}  // namespace detail::neural
}  // namespace popout::inline POPOUT_ISA
