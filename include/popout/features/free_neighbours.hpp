// The pairs of neighbours at free positions, in time proportional to their number.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "popout/detail/simd.hpp"
#include "popout/display/display.hpp"
#include "popout/features/pair_list.hpp"

namespace popout::inline POPOUT_ISA::detail {

/// Items are sorted into square bins at least as wide as their reach, so that
/// an item's later neighbours lie in two runs of bins: on in its own row, and in the next.
class FreeNeighbours {
public:
    static constexpr double min_distance = 1e-3;

    template <class T>
    void list(const Display& display, std::size_t radius, PairList<T>& pairs, auto&& take) {
        const double reach = static_cast<double>(radius) + 0.5;
        sort_into_bins(display, reach);
        const Placed* const sorted = sorted_.data();
        std::size_t size = 0;
        const auto hand_on = [&] {
            pairs.size = std::exchange(size, 0);
            invert_squares(display, pairs);
            take();
        };
        for (std::size_t i = 0; i < sorted_.size(); ++i) {
            const Placed own = sorted[i];
            // One loop over both runs, since each loop's end is a mispredicted branch.
            const std::size_t gap_begin = starts_[own.bin + 2];
            const std::size_t gap = starts_[own.bin + columns_ - 1] - gap_begin;
            const std::size_t end = starts_[own.bin + columns_ + 2] - gap;
            for (std::size_t j = i + 1; j < end; ++j) {
                const Placed& other = sorted[j + (j >= gap_begin ? gap : 0)];
                const double dx = other.at.x - own.at.x;
                const double dy = other.at.y - own.at.y;
                pairs.items[size] = pairs.join(own.item, other.item);
                pairs.closeness[size] = static_cast<T>(dx * dx + dy * dy);
                size += std::max(std::abs(dx), std::abs(dy)) < reach ? 1 : 0;
                if (size == pairs.capacity) [[unlikely]] {
                    hand_on();
                }
            }
        }
        hand_on();
    }

private:
    struct Placed {
        Position at;
        std::uint32_t item;
        std::uint32_t bin;
    };

    /// From squared distances to closeness.
    template <class T>
    static void invert_squares(const Display& display, PairList<T>& pairs) {
        using V = Batch<T>;
        constexpr auto least = static_cast<T>(min_distance * min_distance);
        T* const values = pairs.closeness;
        std::fill(values + pairs.size, values + round_up(pairs.size, V::size), T(1));
        for (std::size_t i = 0; i < pairs.size; i += V::size) {
            const V squares = V::load_aligned(values + i);
            if (xsimd::any(squares < least)) [[unlikely]] {
                const auto pair = std::min_element(values + i, values + i + V::size) - values;
                const Position at = display.position(pairs.first(static_cast<std::size_t>(pair)));
                refuse("two items are at x = ", at.x, ", y = ", at.y, ", but must be at least ",
                       min_distance, " cells apart");
            }
            (T(1) / xsimd::sqrt(squares)).store_aligned(values + i);
        }
    }

    void sort_into_bins(const Display& display, double reach) {
        const Grid& grid = display.grid();
        const double area_each =
            static_cast<double>(grid.cells()) / static_cast<double>(display.size() + 1);
        const double per_cell = 1 / std::max(reach, std::sqrt(area_each) / 2);
        // An empty border of bins surrounds the grid.
        const auto bin_of = [per_cell](double value) {
            return static_cast<std::uint32_t>((value + 0.5) * per_cell) + 1;
        };
        columns_ = bin_of(static_cast<double>(grid.width)) + 2;
        starts_.assign(std::size_t{columns_} * (bin_of(static_cast<double>(grid.height)) + 2) + 2,
                       0);
        const auto bin_at = [&](Position at) { return bin_of(at.y) * columns_ + bin_of(at.x); };
        for (std::size_t item = 0; item < display.size(); ++item)
            ++starts_[bin_at(display.position(item)) + 2];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        sorted_.resize(display.size());
        for (std::uint32_t item = 0; item < display.size(); ++item) {
            const Position at = display.position(item);
            const std::uint32_t bin = bin_at(at);
            sorted_[starts_[bin + 1]++] = {at, item, bin};
        }
    }

    std::uint32_t columns_ = 0;
    std::vector<std::uint32_t> starts_;  // Where each bin begins in `sorted_`.
    std::vector<Placed> sorted_;
};

}  // namespace popout::inline POPOUT_ISA::detail
