// Contrast for the usual display: a few kinds of item on a grid of at most 64 cells.
//
// Neighbours of one kind all differ alike from an item, so Σ Δ/d = Σₖ Δₖ Wₖ, where the field Wₖ
// sums 1/d over the neighbours of kind k. A field covers the whole grid in a few registers, and an
// item's cost no longer depends on its number of neighbours.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "popout/detail/packed_matrix.hpp"
#include "popout/display/display.hpp"
#include "popout/features/contrast.hpp"
#include "popout/features/exact_sums.hpp"

namespace popout::inline POPOUT_ISA::detail {

template <class T>
class KindFields {
public:
    static bool suits(const Display& display) {
        return display.grid().cells() <= cells && !display.grid().free &&
               display.kinds().size() <= Display::few_kinds;
    }

    /// To be called whenever the kinds' responses change.
    template <class Contrast>
    void compare_kinds(const Contrast& contrast, const PackedMatrix<T>& responses) {
        differences_.resize(most * most, responses.columns());
        for (std::size_t p = 0; p < responses.planes(); ++p) {
            const V* const response = responses.plane(p);
            for (std::size_t own = 0; own < responses.rows(); ++own) {
                for (std::size_t other = 0; other < responses.rows(); ++other) {
                    differences_.plane(p)[own * most + other] =
                        contrast.difference(response[own], response[other]);
                }
            }
        }
    }

    template <class Contrast>
    void apply(const Contrast& contrast, const Display& display, const PackedMatrix<T>& responses,
               PackedMatrix<T>& out) {
        if (display.grid() != grid_ || contrast.radius != radius_) [[unlikely]] {
            tabulate(display.grid(), contrast.radius);
        }
        // Fixing the number of fields keeps each kind's differences in registers.
        if (responses.rows() <= 3) {
            activate<3>(contrast, display, responses, out);
        } else {
            activate<most>(contrast, display, responses, out);
        }
    }

private:
    using V = Pack<T>;
    using Wide = Batch<T>;
    static constexpr std::size_t cells = 64;
    static constexpr std::size_t most = Display::few_kinds;

    template <std::size_t kinds>
    struct alignas(64) Fields {
        T of_kind[kinds][cells];
        T total[cells];
    };

    [[gnu::noinline]] void tabulate(const Grid& grid, std::size_t radius) {
        closeness_.assign(cells * cells, 0);
        near_ = {};
        const auto width = static_cast<int>(grid.width);
        const auto height = static_cast<int>(grid.height);
        const auto reach = static_cast<int>(radius);
        for (int from = 0; from < width * height; ++from) {
            const int x = from % width;
            const int y = from / width;
            for (int row = std::max(0, y - reach); row < std::min(height, y + reach + 1); ++row) {
                for (int column = std::max(0, x - reach); column < std::min(width, x + reach + 1);
                     ++column) {
                    const int to = row * width + column;
                    if (to == from) continue;
                    closeness_[static_cast<std::size_t>(from) * cells +
                               static_cast<std::size_t>(to)] =
                        cell_closeness<T>(column - x, row - y, radius);
                    near_[static_cast<std::size_t>(from)] |= std::uint64_t{1} << to;
                }
            }
        }
        grid_ = grid;
        radius_ = radius;
    }

    template <std::size_t kinds>
    [[gnu::always_inline]] void spread(const Display& display, Fields<kinds>& fields) const {
        constexpr std::size_t held = std::min<std::size_t>(cells / Wide::size, 8);
        const Cell* const cell = display.cells().data();
        const T* const closeness = closeness_.data();
        const auto runs = display.runs();
        for (std::size_t start = 0; start < cells; start += held * Wide::size) {
            const auto each = [start](auto&& act) {
#pragma GCC unroll 8
                for (std::size_t r = 0; r < held; ++r) act(r, start + r * Wide::size);
            };
            Wide total[held];
            each([&](std::size_t r, std::size_t) { total[r] = Wide(T(0)); });
            unsigned written = 0;
            std::size_t item = 0;
            for (const Display::Run run : runs) {
                T* const field = fields.of_kind[run.kind];
                Wide sum[held];
                const T* row = closeness + cell[item++] * cells;
                each([&](std::size_t r, std::size_t at) { sum[r] = Wide::load_aligned(row + at); });
                for (; item < run.end; ++item) {
                    row = closeness + cell[item] * cells;
                    each([&](std::size_t r, std::size_t at) {
                        sum[r] += Wide::load_aligned(row + at);
                    });
                }
                each([&](std::size_t r, std::size_t) { total[r] += sum[r]; });
                if (((written >> run.kind) & 1U) != 0) {
                    each([&](std::size_t r, std::size_t at) {
                        sum[r] += Wide::load_aligned(field + at);
                    });
                }
                each([&](std::size_t r, std::size_t at) { sum[r].store_aligned(field + at); });
                written |= 1U << run.kind;
            }
            each([&](std::size_t r, std::size_t at) { total[r].store_aligned(fields.total + at); });
            for (unsigned left = ~written & ((1U << kinds) - 1); left != 0; left &= left - 1) {
                T* const field = fields.of_kind[std::countr_zero(left)];
                each([&](std::size_t, std::size_t at) { Wide(T(0)).store_aligned(field + at); });
            }
        }
    }

    template <std::size_t kinds, class Contrast>
    void activate(const Contrast contrast, const Display& display, const PackedMatrix<T>& responses,
                  PackedMatrix<T>& out) const {
        Fields<kinds> fields;  // NOLINT(*-member-init): spread() writes all of it.
        spread(display, fields);
        std::uint64_t occupied = 0;
        for (const Cell cell : display.cells()) occupied |= std::uint64_t{1} << cell;

        const Cell* const cell = display.cells().data();
        const auto runs = display.runs();
        for (std::size_t p = 0; p < out.planes(); ++p) {
            const V* const response = responses.plane(p);
            const V* const differences = differences_.plane(p);
            V* const activation = out.plane(p);
            std::size_t item = 0;
            for (const Display::Run run : runs) {
                const V own = response[run.kind];
                V difference[kinds];
#pragma GCC unroll 8
                for (std::size_t k = 0; k < kinds; ++k)
                    difference[k] = differences[run.kind * most + k];
                do {
                    const Cell at = cell[item];
                    V sum = difference[0] * fields.of_kind[0][at];
#pragma GCC unroll 8
                    for (std::size_t k = 1; k < kinds; ++k)
                        sum = xsimd::fma(difference[k], V(fields.of_kind[k][at]), sum);
                    const auto count = static_cast<T>(std::popcount(near_[at] & occupied));
                    activation[item] =
                        contrast.activation(own, Surround<V>{sum, V(fields.total[at]), V(count)});
                } while (++item < run.end);
            }
        }
    }

    Grid grid_{0, 0};
    std::size_t radius_ = 0;
    AlignedVector<T> closeness_;               // 1/d from each cell to each other, or 0.
    std::array<std::uint64_t, cells> near_{};  // The same as one bit a cell.
    PackedMatrix<T> differences_;              // Row own × most + other.
};

}  // namespace popout::inline POPOUT_ISA::detail
