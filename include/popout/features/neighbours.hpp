// Listing the pairs of neighbouring items, in time proportional to the number of items.
//
// Whether two items are neighbours is too random for a branch. So every candidate is written to
// the list, and the list's end moves past only the real ones.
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

namespace popout::inline POPOUT_ISA::detail {

/// Pairs are handed on a listful at a time, each pair once.
template <class T>
struct PairList {
    static constexpr std::size_t capacity = 1024;
    /// The most candidates that may be written between two checks of the size.
    static constexpr std::size_t stretch = 256;

    alignas(64) T closeness[capacity];  // 1 / distance
    std::uint64_t items[capacity];      // Two numbers in one, so that a candidate takes one store.
    std::size_t size;

    static std::uint64_t join(std::uint64_t first, std::uint64_t second) {
        return first << 32 | second;
    }
    [[nodiscard]] std::size_t first(std::size_t pair) const { return items[pair] >> 32; }
    [[nodiscard]] std::size_t second(std::size_t pair) const { return items[pair] & UINT32_MAX; }
};

/// On a grid of cells: an image of item numbers, read through half of a stencil.
class CellNeighbours {
public:
    /// Calls take() whenever the list is full, and at the end.
    template <class T>
    void list(const Display& display, std::size_t radius, PairList<T>& pairs, auto&& take) {
        if (display.grid() != grid_ || radius != radius_) tabulate(display.grid(), radius);
        const auto items = static_cast<std::uint32_t>(display.size());
        pixels_.resize(items);
        std::uint32_t* const pixels = pixels_.data();
        std::uint32_t* const image = image_.data();
        const auto width = static_cast<std::uint32_t>(grid_.width);
        const auto border = static_cast<std::uint32_t>(radius);
        for (std::uint32_t item = 0; item < items; ++item) {
            const Cell cell = display.cells()[item];
            pixels[item] = cell + cell / width * border;
            image[pixels[item]] = item;
        }
        std::size_t size = 0;
        for (std::size_t begin = 0; begin < items; begin += pairs.stretch) {
            const auto end = std::min<std::size_t>(begin + pairs.stretch, items);
            for (const Offset offset : stencil_) {
                const Batch<T> closeness(static_cast<T>(offset.closeness));
                for (std::size_t i = 0; i < end - begin; i += Batch<T>::size)
                    closeness.store_unaligned(pairs.closeness + size + i);
                const std::uint32_t* const shifted = image + offset.pixels;
#pragma GCC unroll 4
                for (std::size_t item = begin; item < end; ++item) {
                    const std::uint32_t other = shifted[pixels[item]];
                    pairs.items[size] = pairs.join(item, other);
                    size += other < empty ? 1 : 0;
                }
                if (size + pairs.stretch > pairs.capacity) {
                    pairs.size = std::exchange(size, 0);
                    take();
                }
            }
        }
        for (const std::uint32_t pixel : pixels_) image[pixel] = empty;
        pairs.size = size;
        take();
    }

private:
    static constexpr std::uint32_t empty = UINT32_MAX;

    struct Offset {
        std::size_t pixels;
        double closeness;
    };

    /// The image is empty to its right and below, so that the stencil needs no test at the edges.
    void tabulate(const Grid& grid, std::size_t radius) {
        const std::size_t width = grid.width + radius;
        image_.assign(width * (grid.height + radius), empty);
        stencil_.clear();
        const auto reach = static_cast<int>(radius);
        for (int dy = 0; dy <= reach; ++dy) {
            for (int dx = dy == 0 ? 1 : -reach; dx <= reach; ++dx) {
                stencil_.push_back({static_cast<std::size_t>(dy * static_cast<int>(width) + dx),
                                    1 / std::hypot(dx, dy)});
            }
        }
        grid_ = grid;
        radius_ = radius;
    }

    Grid grid_{0, 0};
    std::size_t radius_ = 0;
    std::vector<std::uint32_t> image_;
    std::vector<std::uint32_t> pixels_;  // By item.
    std::vector<Offset> stencil_;
};

/// At free positions: items are sorted into square bins at least as wide as their reach, so that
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
