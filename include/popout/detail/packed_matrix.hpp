// A matrix laid out for SIMD loops that need no remainder handling.
#pragma once

#include <cstddef>
#include <span>

#include "popout/detail/lanes.hpp"

namespace popout::inline POPOUT_ISA::detail {

/// Columns are stored a pack at a time: plane p holds columns p × lanes onwards of every row, one
/// register a row. Loops over rows then have the same stride whatever the number of columns. The
/// last plane is padded with zeros, and spare rows of finite values fill up a last pack of rows.
template <class T>
class PackedMatrix {
public:
    using V = Pack<T>;
    static constexpr std::size_t lanes = V::size;

    /// Leaves the values unspecified. Memory is kept when the matrix shrinks.
    void resize(std::size_t rows, std::size_t columns) {
        if (round_up(rows, lanes) > capacity_ || columns != columns_) [[unlikely]] {
            reserve(rows, columns);
        }
        rows_ = rows;
    }

    [[nodiscard]] std::size_t rows() const { return rows_; }
    [[nodiscard]] std::size_t columns() const { return columns_; }
    [[nodiscard]] std::size_t planes() const { return planes_; }

    /// How many registers lie between one plane and the next.
    [[nodiscard]] std::size_t plane_stride() const { return capacity_; }

    V* plane(std::size_t index) { return packs_.data() + index * capacity_; }
    [[nodiscard]] const V* plane(std::size_t index) const {
        return packs_.data() + index * capacity_;
    }

    T& operator()(std::size_t row, std::size_t column) {
        return reinterpret_cast<T*>(plane(column / lanes) + row)[column % lanes];
    }

    T operator()(std::size_t row, std::size_t column) const {
        return reinterpret_cast<const T*>(plane(column / lanes) + row)[column % lanes];
    }

    /// Fills the matrix from as many values as it has, stored row after row.
    void copy_rows(std::span<const T> values) {
        const std::size_t rows = rows_;
        const std::size_t columns = columns_;
        const std::size_t whole = columns / lanes;
        V* const packs = packs_.data();
        const std::size_t stride = capacity_;
        const auto copy = [&](std::size_t row, std::size_t p) {
            packs[p * stride + row] = V::load_unaligned(&values[row * columns + p * lanes]);
        };
        // Long rows are read in order; short ones make the long loop the inner one.
        if (whole > 2) {
            for (std::size_t row = 0; row < rows; ++row) {
                for (std::size_t p = 0; p < whole; ++p) copy(row, p);
            }
        } else {
            for (std::size_t p = 0; p < whole; ++p) {
#pragma GCC unroll 4
                for (std::size_t row = 0; row < rows; ++row) copy(row, p);
            }
        }
        if (whole == planes_) return;
        // A last, partial pack is read whole and trimmed, except where that would pass the end.
        V* const to = plane(whole);
        const auto real = first_lanes<T>(columns % lanes);
        std::size_t row = 0;
        for (std::size_t at = whole * lanes; at + lanes <= values.size(); at += columns)
            to[row++] = xsimd::select(real, V::load_unaligned(&values[at]), V(T(0)));
        for (; row < rows; ++row) {
            for (std::size_t c = whole * lanes; c < columns; ++c)
                (*this)(row, c) = values[row * columns + c];
        }
    }

private:
    [[gnu::noinline]] void reserve(std::size_t rows, std::size_t columns) {
        columns_ = columns;
        planes_ = round_up(columns, lanes) / lanes;
        // A cache line more, or each row of every plane might compete for one set of the cache.
        capacity_ = round_up(rows, lanes) + 64 / sizeof(V);
        packs_.assign(capacity_ * planes_, V(T(0)));
    }

    AlignedVector<V> packs_;
    std::size_t rows_ = 0;
    std::size_t columns_ = 0;
    std::size_t planes_ = 0;
    std::size_t capacity_ = 0;
};

}  // namespace popout::inline POPOUT_ISA::detail
