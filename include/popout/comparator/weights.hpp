// All that a comparator has learned, and all that a training needs in order to resume.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

#include "popout/comparator/layout.hpp"
#include "popout/detail/random.hpp"
#include "popout/detail/xtensor.hpp"

namespace popout::inline POPOUT_ISA {

/// Beyond this a weight has diverged: a float of that size no longer resolves a step.
inline constexpr float max_weight = 1e6F;
/// Even weights that have diverged stay within this, where every sum is still finite.
inline constexpr float max_diverged_weight = 1e20F;

class ComparatorWeights {
public:
    /// All zero.
    explicit ComparatorWeights(WeightLayout layout)
        : layout_(std::move(layout)), values_(layout_.size()), velocity_(layout_.size()) {}

    /// Normal, with each matrix's spread. One seed gives the same draws on every instruction set.
    ComparatorWeights(WeightLayout layout, Random random) : ComparatorWeights(std::move(layout)) {
        for (const WeightMatrix& matrix : layout_.matrices()) {
            for (std::size_t nth = 0; nth < matrix.size(); ++nth) {
                values_[matrix.index(nth)] = static_cast<float>(matrix.spread * random.normal());
            }
        }
    }

    [[nodiscard]] const WeightLayout& layout() const { return layout_; }

    /// A copy of one matrix: "W1", "b1", …, "Wm", "Wd", "bc", "Wo" or "bo".
    [[nodiscard]] xt::xtensor<float, 2> matrix(std::string_view name) const {
        const WeightMatrix& matrix = layout_.matrix(name);
        auto copy = xt::xtensor<float, 2>::from_shape({matrix.rows, matrix.columns});
        for (std::size_t nth = 0; nth < matrix.size(); ++nth) {
            copy.data()[nth] = values_[matrix.index(nth)];
        }
        return copy;
    }

    void set(std::string_view name, std::size_t row, std::size_t column, float value) {
        check_range("a weight", value, between(-max_weight, max_weight));
        values_[layout_.matrix(name).at(row, column)] = value;
    }

    /// The flat arrays that the layout describes.
    [[nodiscard]] std::span<const float> values() const { return values_; }
    [[nodiscard]] std::span<const float> velocity() const { return velocity_; }
    std::span<float> values() { return values_; }
    std::span<float> velocity() { return velocity_; }

    /// How many updates they have had.
    [[nodiscard]] std::uint64_t updates() const { return updates_; }
    void set_updates(std::uint64_t updates) { updates_ = updates; }

    bool operator==(const ComparatorWeights& other) const = default;

private:
    WeightLayout layout_;
    detail::AlignedVector<float> values_;
    detail::AlignedVector<float> velocity_;
    std::uint64_t updates_ = 0;
};

}  // namespace popout::inline POPOUT_ISA
