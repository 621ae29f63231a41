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

    /// To be called whenever the grid or the kinds' responses change.
    template <class Contrast>
    void prepare(const Contrast& contrast, const Grid& grid, const PackedMatrix<T>& responses) {
        if (grid != grid_ || contrast.radius != radius_) tabulate(grid, contrast.radius);
        kind_count_ = responses.rows();
        kinds_.resize(responses.planes() * most);
        for (std::size_t p = 0; p < responses.planes(); ++p) {
            const V* const response = responses.plane(p);
            for (std::size_t own = 0; own < kind_count_; ++own) {
                Kind& kind = kinds_[p * most + own];
                kind.response = response[own];
                for (std::size_t other = 0; other < kind_count_; ++other)
                    kind.differences[other] = contrast.difference(response[own], response[other]);
            }
        }
    }

    template <class Contrast>
    void apply(const Contrast& contrast, const Display& display, PackedMatrix<T>& out) const {
        if (display.size() == 0) return;
        // Fixing the number of fields keeps each kind's differences in registers.
        if (kind_count_ <= 3) {
            activate<3>(contrast, display, out);
        } else {
            activate<most>(contrast, display, out);
        }
    }

private:
    using V = Pack<T>;
    using Wide = Batch<T>;
    static constexpr std::size_t cells = 64;
    static constexpr std::size_t most = Display::few_kinds;

    /// One pack of a kind's channels.
    struct Kind {
        V response;
        V differences[most];
    };

    template <std::size_t kinds>
    struct alignas(64) Fields {
        T of_kind[kinds][cells];
        T total[cells];
    };

    [[gnu::noinline]] void tabulate(const Grid& grid, std::size_t radius) {
        closeness_.assign(cells * cells, 0);
        near_ = {};
        const T lattice = lattice_for<T>(radius);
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
                    const double distance =
                        std::sqrt((column - x) * (column - x) + (row - y) * (row - y));
                    closeness_[static_cast<std::size_t>(from) * cells +
                               static_cast<std::size_t>(to)] =
                        on_lattice(static_cast<T>(1 / distance), lattice);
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
        const Cell* const first_cell = display.cells().data();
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
            const Cell* cell = first_cell;
            for (const Display::Run& run : runs) {
                T* const field = fields.of_kind[run.kind];
                Wide sum[held];
                const T* row = closeness + *cell++ * cells;
                each([&](std::size_t r, std::size_t at) { sum[r] = Wide::load_aligned(row + at); });
                for (const Cell* const end = first_cell + run.end; cell != end; ++cell) {
                    row = closeness + *cell * cells;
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
    void activate(const Contrast contrast, const Display& display, PackedMatrix<T>& out) const {
        Fields<kinds> fields;  // spread() writes all of it.
        spread(display, fields);
        std::uint64_t occupied = 0;
        for (const Cell cell : display.cells()) occupied |= std::uint64_t{1} << cell;

        const Cell* const first_cell = display.cells().data();
        const auto runs = display.runs();
        const std::size_t planes = out.planes();
        for (std::size_t p = 0; p < planes; ++p) {
            const Kind* const table = &kinds_[p * most];
            V* activation = out.plane(p);
            const Cell* cell = first_cell;
            for (const Display::Run& run : runs) {
                const Kind& kind = table[run.kind];
                const V own = kind.response;
                V difference[kinds];
#pragma GCC unroll 8
                for (std::size_t k = 0; k < kinds; ++k) difference[k] = kind.differences[k];
                const Cell* const end = first_cell + run.end;
                do {
                    const Cell at = *cell;
                    V sum = difference[0] * fields.of_kind[0][at];
#pragma GCC unroll 8
                    for (std::size_t k = 1; k < kinds; ++k)
                        sum = xsimd::fma(difference[k], V(fields.of_kind[k][at]), sum);
                    const auto count = static_cast<T>(std::popcount(near_[at] & occupied));
                    *activation++ =
                        contrast.activation(own, Surround<V>{sum, V(fields.total[at]), V(count)});
                } while (++cell != end);
            }
        }
    }

    Grid grid_{0, 0};
    std::size_t radius_ = 0;
    AlignedVector<T> closeness_;               // 1/d from each cell to each other, or 0.
    std::array<std::uint64_t, cells> near_{};  // The same as one bit a cell.
    AlignedVector<Kind> kinds_;                // `most` of them for each plane.
    std::size_t kind_count_ = 0;
};

}  // namespace popout::inline POPOUT_ISA::detail
