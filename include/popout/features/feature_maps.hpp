// The activations f of one display: a value in [0, 1] for each item and channel.
#pragma once

#include <bit>
#include <concepts>
#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>

#include "popout/detail/check.hpp"
#include "popout/detail/packed_matrix.hpp"
#include "popout/detail/xtensor_forward.hpp"
#include "popout/display/grid.hpp"

namespace popout::inline POPOUT_ISA {

inline constexpr std::size_t max_channels = 4096;

namespace detail {

/// An array or view that reads straight from memory which holds values of type T.
template <class Expression, class T>
concept StoredAs =
    std::same_as<std::remove_cv_t<typename Expression::storage_type::value_type>, T> &&
    requires(const Expression values, const T* first) {
    first = values.data() + values.data_offset();
    values.strides();
};

/// Refuses the first value outside [0, 1], NaN included.
template <class T>
void check_activations(const PackedMatrix<T>& rows, const char* what) {
    // Read as unsigned numbers, the bits of negative values and NaN exceed those of 1.
    using Bits = xsimd::as_unsigned_integer_t<T>;
    using Wide = Batch<Bits>;
    Wide most(Bits{0});
    for (std::size_t p = 0; p < rows.planes(); ++p) {
        const T* const values = reinterpret_cast<const T*>(rows.plane(p));
        for (std::size_t i = 0; i < rows.rows() * rows.lanes; i += Wide::size) {
            most = xsimd::max(most, std::bit_cast<Wide>(Batch<T>::load_aligned(values + i)));
        }
    }
    if (xsimd::all(most <= Wide(std::bit_cast<Bits>(T(1))))) return;
    for (std::size_t row = 0; row < rows.rows(); ++row) {
        for (std::size_t column = 0; column < rows.columns(); ++column) {
            if (unit_interval.contains(rows(row, column))) continue;
            check_range(text(what, ' ', row, " in channel ", column), rows(row, column),
                        unit_interval);
        }
    }
}

}  // namespace detail

/// Only occupied locations are stored, since empty ones are neither searched nor learned from. A
/// register holds several channels of one item, so that it is full whatever the set size.
template <class T = float>
class FeatureMaps {
public:
    FeatureMaps() = default;

    /// From an xtensor expression of shape (items, channels).
    template <class Expression>
    explicit FeatureMaps(const xt::xexpression<Expression>& activations) {
        assign(activations);
    }

    template <class Expression>
    void assign(const xt::xexpression<Expression>& expression) {
        const Expression& values = expression.derived_cast();
        if (values.dimension() != 2) {
            refuse("the activations have ", values.dimension(),
                   " dimensions, but must have 2: items and channels");
        }
        const std::size_t item_count = values.shape()[0];
        const std::size_t channel_count = values.shape()[1];
        if constexpr (detail::StoredAs<Expression, T>) {
            if (values.strides()[1] == 1 && std::cmp_equal(values.strides()[0], channel_count)) {
                return assign({values.data() + values.data_offset(), values.size()}, channel_count);
            }
        }
        reshape(item_count, channel_count);
        for (std::size_t item = 0; item < item_count; ++item) {
            for (std::size_t c = 0; c < channel_count; ++c)
                activations_(item, c) = static_cast<T>(values(item, c));
        }
        check();
    }

    /// From values stored item after item.
    void assign(std::span<const T> values, std::size_t channel_count) {
        if (channel_count == 0 || values.size() % channel_count != 0) {
            refuse(values.size(), " activations do not divide into items of ", channel_count,
                   " channels");
        }
        reshape(values.size() / channel_count, channel_count);
        activations_.copy_rows(values);
        check();
    }

    [[nodiscard]] std::size_t items() const { return activations_.rows(); }
    [[nodiscard]] std::size_t channels() const { return activations_.columns(); }

    T operator()(std::size_t item, std::size_t channel) const {
        return activations_(item, channel);
    }

    /// A copy of shape (items, channels).
    [[nodiscard]] xt::xtensor<T, 2> array() const {
        auto copy = xt::xtensor<T, 2>::from_shape({items(), channels()});
        for (std::size_t i = 0; i < copy.size(); ++i)
            copy.data()[i] = activations_(i / channels(), i % channels());
        return copy;
    }

    /// The padded storage, for SIMD kernels.
    [[nodiscard]] const detail::PackedMatrix<T>& activations() const { return activations_; }
    detail::PackedMatrix<T>& activations() { return activations_; }

    /// The channels' responses before contrast, where the front end was asked to keep them, and
    /// otherwise the activations.
    [[nodiscard]] const detail::PackedMatrix<T>& responses() const {
        return has_responses_ ? responses_ : activations_;
    }

    /// Storage for the responses, which last until the next resize().
    detail::PackedMatrix<T>& keep_responses() {
        has_responses_ = true;
        responses_.resize(items(), channels());
        return responses_;
    }

    void resize(std::size_t item_count, std::size_t channel_count) {
        activations_.resize(item_count, channel_count);
        has_responses_ = false;
    }

private:
    void reshape(std::size_t item_count, std::size_t channel_count) {
        check_range("the number of items", item_count, between(0, max_items));
        check_range("the number of channels", channel_count, between(1, max_channels));
        resize(item_count, channel_count);
    }

    /// Maps that fail are left empty.
    void check() {
        try {
            detail::check_activations(activations_, "the activation of item");
        } catch (...) {
            activations_ = {};
            throw;
        }
    }

    detail::PackedMatrix<T> activations_;
    detail::PackedMatrix<T> responses_;
    bool has_responses_ = false;
};

}  // namespace popout::inline POPOUT_ISA
