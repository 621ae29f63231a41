// Contrast for any display, neighbour by neighbour.
#pragma once

#include <cstddef>
#include <span>

#include "popout/detail/packed_matrix.hpp"
#include "popout/features/contrast.hpp"
#include "popout/features/exact_sums.hpp"
#include "popout/features/neighbours.hpp"

namespace popout::inline POPOUT_ISA::detail {

template <class T>
class PairwiseContrast {
public:
    /// `responses` has one row an item.
    template <class Contrast>
    void apply(const Contrast contrast, const Display& display, const PackedMatrix<T>& responses,
               PackedMatrix<T>& out) {
        const auto activate = [&, contrast](std::size_t item,
                                            std::span<const Neighbour<T>> neighbours) {
            double total = 0;
            for (const Neighbour<T>& neighbour : neighbours) total += neighbour.closeness;
            const V lattice(lattice_for<T>(total));
            const V count(static_cast<T>(neighbours.size()));
            for (std::size_t p = 0; p < responses.planes(); ++p) {
                const V* const response = responses.plane(p);
                const V own = response[item];
                Surround<V> surround{V(T(0)), V(T(0)), count};
                for (const Neighbour<T>& neighbour : neighbours) {
                    const V other = response[neighbour.item];
                    const V closeness(neighbour.closeness);
                    surround.differences +=
                        xsimd::fma(contrast.difference(own, other), closeness, lattice) - lattice;
                    surround.closeness += (closeness + lattice) - lattice;
                }
                out.plane(p)[item] = contrast.activation(own, surround);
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
