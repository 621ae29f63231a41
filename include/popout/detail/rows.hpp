// A matrix laid out for SIMD loops that need no remainder handling.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "popout/detail/simd.hpp"

namespace popout::inline POPOUT_ISA::detail {

/// Each row is padded with zeros to whole packs. Spare rows, of finite values, fill up the last
/// pack of rows. Memory is kept when the matrix shrinks.
template <class T>
class Rows {
public:
    static constexpr std::size_t lanes = Pack<T>::size;

    /// Values survive unless the number of columns changes.
    void resize(std::size_t rows, std::size_t columns) {
        if (rows > capacity_ || columns != columns_) [[unlikely]] {
            reserve(rows, columns);
        }
        rows_ = rows;
    }

    [[nodiscard]] std::size_t rows() const { return rows_; }
    [[nodiscard]] std::size_t columns() const { return columns_; }
    [[nodiscard]] std::size_t stride() const { return stride_; }

    T* operator[](std::size_t row) { return values_.data() + row * stride_; }
    const T* operator[](std::size_t row) const { return values_.data() + row * stride_; }

    void copy_row(std::size_t row, const T* padded_source) {
        T* const destination = (*this)[row];
        for (std::size_t column = 0, end = stride_; column < end; column += lanes) {
            Pack<T>::load_aligned(padded_source + column).store_aligned(destination + column);
        }
    }

private:
    [[gnu::noinline]] void reserve(std::size_t rows, std::size_t columns) {
        if (columns != columns_) values_.clear();
        columns_ = columns;
        stride_ = round_up(columns, lanes);
        capacity_ = round_up(rows, lanes);
        values_.resize(capacity_ * stride_);
    }

    AlignedVector<T> values_;
    std::size_t rows_ = 0;
    std::size_t columns_ = 0;
    std::size_t stride_ = 0;
    std::size_t capacity_ = 0;
};

}  // namespace popout::inline POPOUT_ISA::detail
