// Matrices as the layer kernels see them: a row per pattern, and units across the SIMD lanes.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <type_traits>

#include "popout/detail/lanes.hpp"

// Arrays of registers stay out of memory only if their loops unroll, which -O2 does not do unasked.
#define POPOUT_UNROLL _Pragma("GCC unroll 16")

namespace popout::inline POPOUT_ISA {
namespace detail::neural {

using Wide = Batch<float>;
using Narrow = Pack<float>;

constexpr std::size_t padded(std::size_t units) { return round_up(units, Wide::size); }

/// Aligned rows, each padded to whole registers.
template <class T>
struct Rows {
    T* data = nullptr;
    std::size_t count = 0;
    std::size_t stride = 0;

    T* operator[](std::size_t row) const { return data + row * stride; }
    [[nodiscard]] std::span<T> flat() const { return {data, count * stride}; }
    // NOLINTNEXTLINE(google-explicit-constructor): adds const, as a pointer does
    operator Rows<const T>() const { return {data, count, stride}; }
};

/// A matrix read one number at a time, so that any layout and its transpose serve alike.
struct Scalars {
    const float* data = nullptr;
    std::size_t row_step = 0;
    std::size_t column_step = 1;

    [[nodiscard]] float operator()(std::size_t row, std::size_t column) const {
        return data[row * row_step + column * column_step];
    }
    [[nodiscard]] Scalars transposed() const { return {data, column_step, row_step}; }
};

inline Scalars scalars(Rows<const float> rows) { return {rows.data, rows.stride}; }

/// Owns rows, and keeps its memory when they become fewer.
class Matrix {
public:
    Rows<float> resize(std::size_t count, std::size_t stride) {
        if (values_.size() < count * stride) values_.resize(count * stride);
        count_ = count;
        stride_ = stride;
        return rows();
    }

    Rows<float> rows() { return {values_.data(), count_, stride_}; }
    [[nodiscard]] Rows<const float> rows() const { return {values_.data(), count_, stride_}; }

private:
    AlignedVector<float> values_;
    std::size_t count_ = 0;
    std::size_t stride_ = 0;
};

/// Cuts a row into strips of one to three registers, and calls visit(registers, first column).
/// `registers` is a compile-time constant, so that a strip's sums never touch memory.
template <class Register, class Visit>
void for_each_strip(std::size_t width, Visit visit) {
    std::size_t column = 0;
    for (; column + 3 * Register::size <= width; column += 3 * Register::size) {
        visit(std::integral_constant<std::size_t, 3>{}, column);
    }
    if (column + 2 * Register::size == width) {
        visit(std::integral_constant<std::size_t, 2>{}, column);
    } else if (column != width) {
        visit(std::integral_constant<std::size_t, 1>{}, column);
    }
}

/// Reduces aligned, padded values from zero, in four chains so that none waits for the last step.
template <class Step, class Merge>
Wide fold(std::span<const float> values, Step step, Merge merge) {
    const Wide zero(0.0F);
    std::array chains{zero, zero, zero, zero};
    std::size_t i = 0;
    while (i + chains.size() * Wide::size <= values.size()) {
        POPOUT_UNROLL
        for (Wide& chain : chains) {
            chain = step(chain, Wide::load_aligned(&values[i]));
            i += Wide::size;
        }
    }
    for (; i < values.size(); i += Wide::size)
        chains[0] = step(chains[0], Wide::load_aligned(&values[i]));
    return merge(merge(chains[0], chains[1]), merge(chains[2], chains[3]));
}

/// out[i] = formula(load, i), where load(address) gives a register or, near the end, one number.
template <class Formula>
void generate(std::span<float> out, Formula formula) {
    std::size_t i = 0;
    for (; i + Wide::size <= out.size(); i += Wide::size) {
        formula([](const float* x) { return Wide::load_unaligned(x); }, i).store_unaligned(&out[i]);
    }
    for (; i < out.size(); ++i) out[i] = formula([](const float* x) { return *x; }, i);
}

}  // namespace detail::neural
}  // namespace popout::inline POPOUT_ISA
