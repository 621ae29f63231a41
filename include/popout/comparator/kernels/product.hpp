// The matrix product behind every layer, forwards and backwards.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>

#include "popout/comparator/kernels/matrix.hpp"

namespace popout::inline POPOUT_ISA {
namespace detail::neural {

/// out = left · right, plus `bias` in every row unless it is null.
struct Product {
    Scalars left;
    Rows<const float> right;
    const float* bias;
    Rows<float> out;

    [[nodiscard]] Wide start(std::size_t column) const {
        return bias != nullptr ? Wide::load_aligned(bias + column) : Wide(0.0F);
    }
};

/// One strip, in tiles of Height rows. The last tile overlaps the one before if it must.
template <std::size_t Height, std::size_t Width>
[[gnu::noinline]] void multiply_tiles(const Product& operands, std::size_t column) {
    const Product product = operands;  // A local copy cannot alias the stores.
    for (std::size_t next = 0; next < product.out.count; next += Height) {
        const std::size_t top = std::min(next, product.out.count - Height);
        std::array<Wide, Height * Width> sums;
        POPOUT_UNROLL
        for (std::size_t i = 0; i < sums.size(); ++i) {
            sums[i] = product.start(column + i % Width * Wide::size);
        }
        for (std::size_t k = 0; k < product.right.count; ++k) {
            POPOUT_UNROLL
            for (std::size_t i = 0; i < sums.size(); ++i) {
                const float* right = product.right[k] + column + i % Width * Wide::size;
                sums[i] = xsimd::fma(Wide(product.left(top + i / Width, k)),
                                     Wide::load_aligned(right), sums[i]);
            }
        }
        POPOUT_UNROLL
        for (std::size_t i = 0; i < sums.size(); ++i) {
            sums[i].store_aligned(product.out[top + i / Width] + column + i % Width * Wide::size);
        }
    }
}

/// With too few rows for a tile, four partial sums keep the multiplier busy instead.
inline void multiply_row(const Product& product, std::size_t row) {
    const Wide zero(0.0F);
    for (std::size_t column = 0; column < product.out.stride; column += Wide::size) {
        std::array sums{product.start(column), zero, zero, zero};
        const auto add = [&](Wide& sum, std::size_t k) {
            sum = xsimd::fma(Wide(product.left(row, k)),
                             Wide::load_aligned(product.right[k] + column), sum);
        };
        std::size_t k = 0;
        for (; k + sums.size() <= product.right.count; k += sums.size()) {
            POPOUT_UNROLL
            for (std::size_t i = 0; i < sums.size(); ++i) add(sums[i], k + i);
        }
        for (; k < product.right.count; ++k) add(sums[0], k);
        ((sums[0] + sums[1]) + (sums[2] + sums[3])).store_aligned(product.out[row] + column);
    }
}

inline void multiply(const Product& product) {
    const std::size_t rows = product.out.count;
    if (rows < 4) {
        for (std::size_t row = 0; row < rows; ++row) multiply_row(product, row);
        return;
    }
    for_each_strip<Wide>(product.out.stride, [&](auto width, std::size_t column) {
        constexpr std::size_t tall = width == 1 ? 8 : 4;
        if (rows < tall) return multiply_tiles<4, width>(product, column);
        if (round_up(rows, 5) < round_up(rows, tall)) {
            return multiply_tiles<5, width>(product, column);
        }
        multiply_tiles<tall, width>(product, column);
    });
}

/// out = the sum of the rows.
inline void sum_rows(Rows<const float> rows, float* out) {
    static constexpr float one = 1;
    multiply_row({{&one, 0, 0}, rows, nullptr, {out, 1, rows.stride}}, 0);
}

/// The Euclidean length of aligned, padded values.
inline float norm(std::span<const float> values) {
    std::array<Wide, 4> sums;
    sums.fill(Wide(0.0F));
    for (std::size_t i = 0; i < values.size(); i += Wide::size) {
        // Rotating the sums hides the multiplier's latency.
        const Wide x = Wide::load_aligned(&values[i]);
        sums = {sums[1], sums[2], sums[3], xsimd::fma(x, x, sums[0])};
    }
    return std::sqrt(sum_lanes((sums[0] + sums[1]) + (sums[2] + sums[3])));
}

}  // namespace detail::neural
}  // namespace popout::inline POPOUT_ISA
