// A matrix of zeros and ones times a dense one, by the method of the Four Russians (Arlazarov,
// Dinic, Kronrod & Faradzev, 1970): tabulate the 16 sums that four rows can make, and each four
// bits then cost one addition where they cost four multiplications.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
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
                    entries_.push_back(static_cast<Entry>(entry * Wide::size));
                }
            }
        }
    }

    /// As multiply(product), with this matrix in place of product.left.
    void multiply(const Product& product) const {
        for (std::size_t column = 0; column < product.out.stride; column += Wide::size) {
            const Entry* entry = entries_.data();
            for (std::size_t first = 0; first < product.right.count; first += band) {
                const std::size_t left = product.right.count - first;
                entry = left >= band ? add_band(product, first, column, WholeBand{}, entry)
                                     : add_band(product, first, column, (left + 3) / 4, entry);
            }
        }
    }

private:
    /// The columns handled together: their tables take half of a level-1 cache.
    static constexpr std::size_t band = 64;
    using WholeBand = std::integral_constant<std::size_t, band / 4>;
    using Entry = std::uint16_t;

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

    /// Adds a band's share to one register of every row, and returns where the next band's entries
    /// start. `groups` is a compile-time constant for a whole band, whose loop then unrolls.
    template <class Count>
    [[gnu::noinline]] static const Entry* add_band(const Product& operands, std::size_t first,
                                                   std::size_t column, Count groups,
                                                   const Entry* entry) {
        const Product product = operands;  // A local copy cannot alias the stores.
        alignas(64) std::array<float, band / 4 * 16 * Wide::size> tables;
        for (std::size_t group = 0; group < groups; ++group) {
            tabulate(product.right, first + 4 * group, column, &tables[group * 16 * Wide::size]);
        }
        const auto look_up = [&](std::uint64_t bits) {
            return Wide::load_aligned(&tables[static_cast<Entry>(bits)]);
        };
        for (std::size_t row = 0; row < product.out.count; ++row) {
            float* out = product.out[row] + column;
            Wide even = first == 0 ? product.start(column) : Wide::load_aligned(out);
            Wide odd(0.0F);
            POPOUT_UNROLL
            for (std::size_t left = groups / 4; left > 0; --left, entry += 4) {
                // One load for four entries leaves the load ports to the tables.
                std::uint64_t four = 0;
                std::memcpy(&four, entry, sizeof four);
                even += look_up(four);
                odd += look_up(four >> 16);
                even += look_up(four >> 32);
                odd += look_up(four >> 48);
            }
            for (std::size_t left = groups % 4; left > 0; --left) odd += look_up(*entry++);
            (even + odd).store_aligned(out);
        }
        return entry;
    }

    /// Where each four bits point in their band's tables.
    std::vector<Entry> entries_;
};

}  // namespace detail::neural
}  // namespace popout::inline POPOUT_ISA
