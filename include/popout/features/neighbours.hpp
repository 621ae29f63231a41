// Finding each item's neighbours, in time proportional to the number of items.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "popout/detail/simd.hpp"
#include "popout/display/display.hpp"
#include "popout/features/exact_sums.hpp"

namespace popout::inline POPOUT_ISA::detail {

template <class T>
struct Neighbour {
    std::uint32_t item;
    T closeness;  // 1 / distance
};

/// On a grid of cells: an image of item numbers, read through a stencil.
template <class T>
class CellNeighbours {
public:
    /// Calls visit(item, neighbours) for every item.
    void for_each(const Display& display, std::size_t radius, auto&& visit) {
        if (display.grid() != grid_ || radius != radius_) tabulate(display.grid(), radius);
        const auto cells = display.cells();
        for (std::uint32_t item = 0; item < cells.size(); ++item)
            image_[pixel_[cells[item]]] = item;
        for (std::size_t item = 0; item < cells.size(); ++item) {
            const std::uint32_t* const centre = &image_[pixel_[cells[item]]];
            // Writing every candidate and advancing only past real ones avoids a random branch.
            Neighbour<T>* end = found_.data();
#pragma GCC unroll 8
            for (const Offset offset : stencil_) {
                const std::uint32_t other = centre[offset.pixels];
                *end = {other, offset.closeness};
                end += other != empty ? 1 : 0;
            }
            visit(item, std::span<const Neighbour<T>>(found_.data(), end));
        }
        for (const Cell cell : cells) image_[pixel_[cell]] = empty;
    }

private:
    static constexpr std::uint32_t empty = UINT32_MAX;

    struct Offset {
        std::int32_t pixels;
        T closeness;
    };

    /// The image has an empty border, so that the stencil needs no test at the edges.
    void tabulate(const Grid& grid, std::size_t radius) {
        const std::size_t width = grid.width + 2 * radius;
        image_.assign(width * (grid.height + 2 * radius), empty);
        pixel_.resize(grid.cells());
        for (std::size_t cell = 0; cell < grid.cells(); ++cell) {
            pixel_[cell] = static_cast<std::uint32_t>((cell / grid.width + radius) * width +
                                                      cell % grid.width + radius);
        }
        stencil_.clear();
        const auto reach = static_cast<std::int32_t>(radius);
        for (std::int32_t dy = -reach; dy <= reach; ++dy) {
            for (std::int32_t dx = -reach; dx <= reach; ++dx) {
                if (dx == 0 && dy == 0) continue;
                stencil_.push_back({dy * static_cast<std::int32_t>(width) + dx,
                                    cell_closeness<T>(dx, dy, radius)});
            }
        }
        found_.resize(stencil_.size() + 1);
        grid_ = grid;
        radius_ = radius;
    }

    Grid grid_{0, 0};
    std::size_t radius_ = 0;
    std::vector<std::uint32_t> image_;
    std::vector<std::uint32_t> pixel_;
    std::vector<Offset> stencil_;
    std::vector<Neighbour<T>> found_;
};

/// At free positions: items are sorted into square bins at least as wide as their reach, so that
/// an item's neighbours lie in three runs of three bins.
template <class T>
class FreeNeighbours {
public:
    static constexpr double min_distance = 1e-3;

    void for_each(const Display& display, std::size_t radius, auto&& visit) {
        const double reach = static_cast<double>(radius) + 0.5;
        sort_into_bins(display, reach);
        found_.resize(display.size() + 1);
        squares_.resize(display.size() + 1);
        for (const Placed& own : sorted_) {
            std::size_t count = 0;
            for (const std::size_t bin : {own.bin - columns_, own.bin, own.bin + columns_}) {
                for (std::size_t i = starts_[bin - 1], end = starts_[bin + 2]; i < end; ++i) {
                    const Placed& other = sorted_[i];
                    const double dx = other.at.x - own.at.x;
                    const double dy = other.at.y - own.at.y;
                    found_[count].item = other.item;
                    squares_[count] = dx * dx + dy * dy;
                    count +=
                        static_cast<std::size_t>(std::max(std::abs(dx), std::abs(dy)) < reach) &
                        static_cast<std::size_t>(other.item != own.item);
                }
            }
            for (std::size_t i = 0; i < count; ++i) {
                if (squares_[i] < min_distance * min_distance) [[unlikely]] {
                    refuse("two items are at x = ", own.at.x, ", y = ", own.at.y,
                           ", but must be at least ", min_distance, " cells apart");
                }
                found_[i].closeness = 1 / std::sqrt(static_cast<T>(squares_[i]));
            }
            visit(own.item, std::span<const Neighbour<T>>(found_.data(), count));
        }
    }

private:
    struct Placed {
        Position at;
        std::uint32_t item;
        std::size_t bin;
    };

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
        starts_.assign(columns_ * (bin_of(static_cast<double>(grid.height)) + 2) + 2, 0);
        const auto bin_at = [&](Position at) { return bin_of(at.y) * columns_ + bin_of(at.x); };
        for (std::size_t item = 0; item < display.size(); ++item)
            ++starts_[bin_at(display.position(item)) + 2];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        sorted_.resize(display.size());
        for (std::uint32_t item = 0; item < display.size(); ++item) {
            const Position at = display.position(item);
            const std::size_t bin = bin_at(at);
            sorted_[starts_[bin + 1]++] = {at, item, bin};
        }
    }

    std::size_t columns_ = 0;
    std::vector<std::uint32_t> starts_;  // Where each bin begins in `sorted_`.
    std::vector<Placed> sorted_;
    std::vector<Neighbour<T>> found_;
    std::vector<double> squares_;
};

}  // namespace popout::inline POPOUT_ISA::detail
