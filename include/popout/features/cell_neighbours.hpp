// The pairs of neighbours on a grid of cells, from an image of item numbers and half of a stencil.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "popout/detail/simd.hpp"
#include "popout/display/display.hpp"
#include "popout/features/pair_list.hpp"

namespace popout::inline POPOUT_ISA::detail {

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
            image[pixels[item]] = item | 1U << occupied_bit;
        }
        std::size_t size = 0;
        for (std::size_t begin = 0; begin < items; begin += pairs.stretch) {
            const auto end = std::min<std::size_t>(begin + pairs.stretch, items);
            for (const Offset offset : stencil_) {
                const Batch<T> closeness(static_cast<T>(offset.closeness));
                for (std::size_t i = 0; i < end - begin; i += Batch<T>::size)
                    closeness.store_unaligned(pairs.closeness + size + i);
                const std::uint32_t* const shifted = image + offset.pixels;
                std::uint64_t own = pairs.join(begin, 0);
#pragma GCC unroll 4
                for (const std::uint32_t pixel : std::span(pixels + begin, pixels + end)) {
                    const std::uint64_t other = shifted[pixel];
                    pairs.items[size] = own + other;
                    own += pairs.join(1, 0);
                    size += other >> occupied_bit;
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
    static constexpr std::uint32_t empty = 0;
    static constexpr int occupied_bit = 31;  // PairList::second() drops it.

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

}  // namespace popout::inline POPOUT_ISA::detail
