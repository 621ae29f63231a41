// A matrix of zeros and ones times a dense one, by the method of the Four Russians (Arlazarov,
// Dinic, Kronrod & Faradzev, 1970): tabulate the 16 sums that four rows can make, and each four
// bits then cost one addition where they cost four multiplications.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "popout/comparator/kernels/product.hpp"

namespace popout::inline POPOUT_ISA {
namespace detail::neural {

class BinaryMatrix {
public:
    BinaryMatrix() = default;

    BinaryMatrix(Scalars bits, std::size_t rows, std::size_t columns) {
        for (std::size_t first = 0; first < columns; first += band) {
            const std::size_t end = std::min(first + band, columns);
            for (std::size_t row = 0; row < rows; ++row) {
                for (std::size_t group = first; group < end; group += 4) {
                    std::size_t entry = (group - first) * 4;
                    for (std::size_t k = group; k < std::min(group + 4, end); ++k) {
                        entry += static_cast<std::size_t>(bits(row, k) != 0) << (k - group);
                    }
                    entries_.push_back(static_cast<std::uint16_t>(entry * Wide::size));
                }
            }
        }
    }

    /// As multiply(product), with this matrix in place of product.left.
    void multiply(const Product& product) const {
        for (std::size_t column = 0; column < product.out.stride; column += Wide::size) {
            const std::uint16_t* entry = entries_.data();
            for (std::size_t first = 0; first < product.right.count; first += band) {
                entry = add_band(product, first, column, entry);
            }
        }
    }

private:
    /// The columns handled together: their tables take half of a level-1 cache.
    static constexpr std::size_t band = 64;

    static void tabulate(Rows<const float> right, std::size_t first, std::size_t column,
                         float* table) {
        std::array<Wide, 16> sums;
        sums[0] = Wide(0.0F);
        POPOUT_UNROLL
        for (std::size_t bit = 0; bit < 4; ++bit) {
            // Bits past the last row are never on, so any row will do for them.
            const std::size_t row = std::min(first + bit, right.count - 1);
            const std::size_t half = std::size_t{1} << bit;
            sums[half] = Wide::load_aligned(right[row] + column);
            POPOUT_UNROLL
            for (std::size_t i = 1; i < half; ++i) sums[half + i] = sums[half] + sums[i];
        }
        POPOUT_UNROLL
        for (std::size_t i = 0; i < sums.size(); ++i) sums[i].store_aligned(table + i * Wide::size);
    }

    [[gnu::noinline]] static const std::uint16_t* add_band(const Product& operands,
                                                           std::size_t first, std::size_t column,
                                                           const std::uint16_t* entry) {
        const Product product = operands;  // A local copy cannot alias the stores.
        alignas(64) std::array<float, band * 4 * Wide::size> tables;
        const std::size_t groups = (std::min(band, product.right.count - first) + 3) / 4;
        for (std::size_t group = 0; group < groups; ++group) {
            tabulate(product.right, first + 4 * group, column, &tables[group * 16 * Wide::size]);
        }
        // A whole band's loop unrolls.
        if (groups == band / 4) return add_rows(product, first, column, tables.data(), entry, std::integral_constant<std::size_t, band / 4>{});
        return add_rows(product, first, column, tables.data(), entry, groups);
    }

    template <class Count>
    static const std::uint16_t* add_rows(const Product& product, std::size_t first, std::size_t column, const float* tables, const std::uint16_t* entry, Count groups) {
        for (std::size_t row = 0; row < product.out.count; ++row) {
            float* out = product.out[row] + column;
            Wide sum = first == 0 ? product.start(column) : Wide::load_aligned(out);
            Wide other(0.0F);
            POPOUT_UNROLL
            for (std::size_t left = groups / 4; left > 0; --left) {
                std::uint64_t four;
                std::memcpy(&four, entry, 8);
                entry += 4;
                sum += Wide::load_aligned(tables + (four & 0xffff));
                other += Wide::load_aligned(tables + (four >> 16 & 0xffff));
                sum += Wide::load_aligned(tables + (four >> 32 & 0xffff));
                other += Wide::load_aligned(tables + (four >> 48));
            }
            for (std::size_t left = groups % 4; left > 0; --left) other += Wide::load_aligned(tables + *entry++);
            (sum + other).store_aligned(out);
        }
        return entry;
    }

    /// Where each four bits point in their band's tables.
    std::vector<std::uint16_t> entries_;
};

}  // namespace detail::neural
}  // namespace popout::inline POPOUT_ISA
