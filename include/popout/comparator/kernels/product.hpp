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

/// Tuning for AMD, GCC repeats an ordinary load at each use, and the loads then set the pace.
inline Wide load_once(const float* values) {
    return Wide::register_type(*reinterpret_cast<const volatile Wide::register_type*>(values));
}

/// One tile of Height rows and Width registers.
template <std::size_t Height, std::size_t Width>
[[gnu::noinline]] void multiply_tile(const Product& product, std::size_t top, std::size_t column) {
    const Scalars left = product.left;
    const Rows<const float> right = product.right;
    const std::size_t out_stride = product.out.stride;
    float* out = product.out[top] + column;
    std::array<std::array<Wide, Width>, Height> sums;
    POPOUT_UNROLL
    for (std::size_t j = 0; j < Width; ++j) {
        const Wide start = product.start(column + j * Wide::size);
        POPOUT_UNROLL
        for (auto& row : sums) row[j] = start;
    }
    const float* x = left.data + top * left.row_step;
    const float* w = right.data + column;
    const float* end = w + right.count * right.stride;
    do {
        std::array<Wide, Width> strip;
        POPOUT_UNROLL
        for (std::size_t j = 0; j < Width; ++j) strip[j] = load_once(w + j * Wide::size);
        POPOUT_UNROLL
        for (std::size_t i = 0; i < Height; ++i) {
            const Wide scalar(x[i * left.row_step]);
            POPOUT_UNROLL
            for (std::size_t j = 0; j < Width; ++j) {
                sums[i][j] = xsimd::fma(scalar, strip[j], sums[i][j]);
            }
        }
        x += left.column_step;
        w += right.stride;
    } while (w != end);
    POPOUT_UNROLL
    for (const auto& row : sums) {
        POPOUT_UNROLL
        for (std::size_t j = 0; j < Width; ++j) row[j].store_aligned(out + j * Wide::size);
        out += out_stride;
    }
}

/// One strip. The last tile overlaps the one before if it must.
template <std::size_t Height, std::size_t Width>
void multiply_tiles(const Product& product, std::size_t column) {
    const std::size_t rows = product.out.count;
    for (std::size_t top = 0; top < rows; top += Height) {
        multiply_tile<Height, Width>(product, std::min(top, rows - Height), column);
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
    const auto add_square = [](Wide sum, Wide x) { return xsimd::fma(x, x, sum); };
    return std::sqrt(sum_lanes(fold(values, add_square, [](Wide a, Wide b) { return a + b; })));
}

}  // namespace detail::neural
}  // namespace popout::inline POPOUT_ISA
