// Contrast for any display, neighbour by neighbour.
#pragma once

#include <cstddef>
#include <span>

#include "popout/detail/rows.hpp"
#include "popout/features/contrast.hpp"
#include "popout/features/exact_sums.hpp"
#include "popout/features/neighbours.hpp"

namespace popout::inline POPOUT_ISA::detail {

template <class T>
class PairwiseContrast {
public:
    /// `responses` has one row an item.
    template <class Contrast>
    void apply(const Contrast contrast, const Display& display, const Rows<T>& responses,
               Rows<T>& out) {
        const std::size_t stride = responses.stride();
        const T* const response = responses[0];
        T* const activation = out[0];
        const auto activate = [=](std::size_t item, std::span<const Neighbour<T>> neighbours) {
            double total = 0;
            for (const Neighbour<T>& neighbour : neighbours) total += neighbour.closeness;
            const V lattice(lattice_for<T>(total));
            const V count(static_cast<T>(neighbours.size()));
            for (std::size_t c = 0; c < stride; c += V::size) {
                const V own = V::load_aligned(response + item * stride + c);
                Surround<V> surround{V(T(0)), V(T(0)), count};
                for (const Neighbour<T>& neighbour : neighbours) {
                    const V other = V::load_aligned(response + neighbour.item * stride + c);
                    const V closeness(neighbour.closeness);
                    surround.differences +=
                        xsimd::fma(contrast.difference(own, other), closeness, lattice) - lattice;
                    surround.closeness += (closeness + lattice) - lattice;
                }
                contrast.activation(own, surround).store_aligned(activation + item * stride + c);
            }
        };
        if (display.grid().free) {
            free_.for_each(display, contrast.radius, activate);
        } else {
            cells_.for_each(display, contrast.radius, activate);
        }
    }

private:
    using V = Pack<T>;

    CellNeighbours<T> cells_;
    FreeNeighbours<T> free_;
};

}  // namespace popout::inline POPOUT_ISA::detail
