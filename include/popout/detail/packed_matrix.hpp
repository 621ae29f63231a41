// A matrix laid out for SIMD loops that need no remainder handling.
#pragma once

#include <cstddef>

#include "popout/detail/simd.hpp"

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
        if (rows > capacity_ || columns != columns_) [[unlikely]] {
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

private:
    [[gnu::noinline]] void reserve(std::size_t rows, std::size_t columns) {
        columns_ = columns;
        planes_ = round_up(columns, lanes) / lanes;
        capacity_ = round_up(rows, lanes);
        packs_.assign(capacity_ * planes_, V(T(0)));
    }

    AlignedVector<V> packs_;
    std::size_t rows_ = 0;
    std::size_t columns_ = 0;
    std::size_t planes_ = 0;
    std::size_t capacity_ = 0;
};

}  // namespace popout::inline POPOUT_ISA::detail
