// The activations f of one display: a value in [0, 1] for each item and channel.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <type_traits>
#include <vector>

#include "popout/detail/check.hpp"
#include "popout/detail/rows.hpp"
#include "popout/detail/xtensor.hpp"
#include "popout/display/grid.hpp"

namespace popout::inline POPOUT_ISA {

inline constexpr std::size_t max_channels = 4096;

namespace detail {

/// Refuses the first value outside [0, 1], NaN included.
template <class T>
void check_activations(const Rows<T>& rows, const char* what) {
    using V = Pack<T>;
    // A value is its own clamp only inside the range; for NaN the difference is NaN.
    V excess(T(0));
    const T* const end = rows[rows.rows()];
    for (const T* at = rows[0]; at != end; at += V::size) {
        const V value = V::load_aligned(at);
        excess |= xsimd::abs(value - xsimd::min(xsimd::max(value, V(T(0))), V(T(1))));
    }
    if (xsimd::all(excess == T(0))) return;
    for (std::size_t row = 0; row < rows.rows(); ++row) {
        for (std::size_t column = 0; column < rows.columns(); ++column) {
            if (unit_interval.contains(rows[row][column])) continue;
            check_range(text(what, ' ', row, " in channel ", column), rows[row][column],
                        unit_interval);
        }
    }
}

}  // namespace detail

/// Only occupied locations are stored, since empty ones are neither searched nor learned from. An
/// item's channels lie side by side, so that one register holds them whatever the set size.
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
        fill(values.shape()[0], values.shape()[1],
             [&](std::size_t item, std::size_t channel) { return values(item, channel); });
    }

    /// From values stored item after item.
    void assign(std::span<const T> values, std::size_t channel_count) {
        if (channel_count == 0 || values.size() % channel_count != 0) {
            refuse(values.size(), " activations do not divide into items of ", channel_count,
                   " channels");
        }
        const T* const first = values.data();
        fill(values.size() / channel_count, channel_count,
             [=](std::size_t item, std::size_t channel) {
                 return first[item * channel_count + channel];
             });
    }

    [[nodiscard]] std::size_t items() const { return activations_.rows(); }
    [[nodiscard]] std::size_t channels() const { return activations_.columns(); }

    T operator()(std::size_t item, std::size_t channel) const {
        return activations_[item][channel];
    }

    /// A copy of shape (items, channels).
    [[nodiscard]] xt::xtensor<T, 2> array() const {
        auto copy = xt::xtensor<T, 2>::from_shape({items(), channels()});
        for (std::size_t item = 0; item < items(); ++item) {
            std::copy_n(activations_[item], channels(), copy.data() + item * channels());
        }
        return copy;
    }

    /// The padded storage, for SIMD kernels.
    [[nodiscard]] const detail::Rows<T>& activations() const { return activations_; }
    detail::Rows<T>& activations() { return activations_; }

    /// The channels' responses before contrast, where the front end was asked to keep them, and
    /// otherwise the activations.
    [[nodiscard]] const detail::Rows<T>& responses() const {
        return has_responses_ ? responses_ : activations_;
    }

    /// Storage for the responses, which last until the next resize().
    detail::Rows<T>& keep_responses() {
        has_responses_ = true;
        responses_.resize(items(), channels());
        return responses_;
    }

    void resize(std::size_t item_count, std::size_t channel_count) {
        activations_.resize(item_count, channel_count);
        has_responses_ = false;
    }

private:
    template <class Read>
    void fill(std::size_t item_count, std::size_t channel_count, Read read) {
        check_range("the number of items", item_count, between(0, max_items));
        check_range("the number of channels", channel_count, between(1, max_channels));
        resize(item_count, channel_count);
        constexpr std::size_t lanes = detail::Pack<T>::size;
        for (std::size_t item = 0; item < item_count; ++item) {
            T* const row = activations_[item];
            std::size_t channel = 0;
            // Reading a whole pack before writing it lets the compiler move it in one piece.
            for (; channel + lanes <= channel_count; channel += lanes) {
                T pack[lanes];
                for (std::size_t i = 0; i < lanes; ++i)
                    pack[i] = static_cast<T>(read(item, channel + i));
                std::copy_n(pack, lanes, row + channel);
            }
            for (; channel < channel_count; ++channel)
                row[channel] = static_cast<T>(read(item, channel));
        }
        try {
            detail::check_activations(activations_, "the activation of item");
        } catch (...) {
            activations_ = {};
            throw;
        }
    }

    detail::Rows<T> activations_;
    detail::Rows<T> responses_;
    bool has_responses_ = false;
};

}  // namespace popout::inline POPOUT_ISA
