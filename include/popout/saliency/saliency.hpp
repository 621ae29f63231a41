// Saliency: one value for each item of a display, and the ranks that follow from them.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <span>

#include "popout/detail/check.hpp"
#include "popout/detail/lanes.hpp"
#include "popout/detail/xtensor_forward.hpp"

namespace popout::inline POPOUT_ISA {

template <class T = float>
class Saliency {
public:
    /// Fills the storage past the last item, where it loses every comparison.
    static constexpr T blank = -std::numeric_limits<T>::infinity();

    Saliency() = default;

    explicit Saliency(std::span<const T> values) {
        T* const out = resize(values.size());
        for (const T value : values) check_range("a saliency", value, any_finite);
        std::fill(std::copy(values.begin(), values.end(), out), out + padded_size(), blank);
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    T operator[](std::size_t item) const { return values_[item]; }
    [[nodiscard]] std::span<const T> values() const { return {values_.data(), size_}; }

    /// A copy.
    [[nodiscard]] xt::xtensor<T, 1> array() const {
        auto copy = xt::xtensor<T, 1>::from_shape({size_});
        std::copy_n(values_.data(), size_, copy.data());
        return copy;
    }

    /// 1 for the most salient item. Tied items share the mean of their ranks.
    [[nodiscard]] double rank(std::size_t item) const {
        const V own(values_[item]);
        return 0.5 * (1 + count([&](const V& other) {
                          return (other.data > own.data) + (other.data >= own.data);
                      }));
    }

    [[nodiscard]] std::size_t count_at_least(T level) const {
        const V least(std::max(level, std::numeric_limits<T>::lowest()));
        return static_cast<std::size_t>(
            count([&](const V& value) { return value.data >= least.data; }));
    }

    /// The sum of saliency − origin.
    [[nodiscard]] T total(T origin = 0) const {
        return sum_of_items([&](const V& value) { return value - origin; });
    }

    /// The mean and the standard deviation over the items; 0 for an empty display.
    [[nodiscard]] T mean() const { return total() / divisor(); }

    [[nodiscard]] T spread() const {
        const T centre = size_ == 0 ? 0 : values_[0] + total(values_[0]) / divisor();
        return std::sqrt(
            sum_of_items([&](const V& value) { return (value - centre) * (value - centre); }) /
            divisor());
    }

    /// The most salient of some items, of which there is at least one.
    [[nodiscard]] std::size_t best_of(std::span<const std::size_t> items) const {
        std::size_t best = items[0];
        for (const std::size_t item : items.subspan(1))
            best = values_[item] > values_[best] ? item : best;
        return best;
    }

    /// For kernels, which must write padded_size() values, `blank` from size() on.
    T* resize(std::size_t items) {
        size_ = items;
        if (padded_size() > values_.size()) [[unlikely]] {
            values_.resize(padded_size());
        }
        return values_.data();
    }

    [[nodiscard]] std::size_t padded_size() const { return detail::round_up(size_, V::size); }
    T* data() { return values_.data(); }
    [[nodiscard]] const T* data() const { return values_.data(); }

private:
    using V = detail::Pack<T>;

    /// A comparison of the compilers' vectors gives −1 in each lane where it holds.
    template <class Compare>
    [[nodiscard]] int count(Compare compare) const {
        decltype(compare(V())) counts{};
        for (std::size_t i = 0; i < size_; i += V::size)
            counts -= compare(V::load_aligned(&values_[i]));
        return static_cast<int>(detail::sum_lanes(counts));
    }

    template <class Term>
    [[nodiscard]] T sum_of_items(Term term) const {
        V sums(T(0));
        for (std::size_t i = 0; i < size_; i += V::size) {
            const V value = V::load_aligned(&values_[i]);
            sums += xsimd::select(value > blank, term(value), V(T(0)));
        }
        return detail::sum_lanes(sums);
    }

    [[nodiscard]] T divisor() const { return static_cast<T>(std::max(1, static_cast<int>(size_))); }

    detail::AlignedVector<T> values_;
    std::size_t size_ = 0;
};

}  // namespace popout::inline POPOUT_ISA
