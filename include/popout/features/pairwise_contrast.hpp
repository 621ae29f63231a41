// Contrast for any display, from the list of its pairs of neighbours.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <vector>

#include "popout/detail/lanes.hpp"
#include "popout/detail/packed_matrix.hpp"
#include "popout/features/cell_neighbours.hpp"
#include "popout/features/contrast.hpp"
#include "popout/features/exact_sums.hpp"
#include "popout/features/free_neighbours.hpp"

namespace popout::inline POPOUT_ISA::detail {

template <class T>
class PairwiseContrast {
public:
    /// `responses` has one row an item.
    template <class Contrast>
    void apply(const Contrast contrast, const Display& display, const PackedMatrix<T>& responses,
               PackedMatrix<T>& out) {
        const std::size_t items = display.size();
        for (std::size_t p = 0; p < out.planes(); ++p) std::fill_n(out.plane(p), items, V(T(0)));
        crowds_.assign(items, Crowd{});
        // Free positions can be closer together than cells are.
        const T lattice = lattice_for<T>(contrast.radius) * (display.grid().free ? 2 : 1);
        PairList<T> pairs;  // Only what has been listed is read.
        const auto take = [&] { add_pairs(contrast, pairs, lattice, responses, out); };
        if (display.grid().free) {
            free_.list(display, contrast.radius, pairs, take);
        } else {
            cells_.list(display, contrast.radius, pairs, take);
        }
        const Crowd* const crowds = crowds_.data();
        for (std::size_t p = 0; p < out.planes(); ++p) {
            const V* const response = responses.plane(p);
            V* const sums = out.plane(p);
            for (std::size_t i = 0; i < items; ++i) {
                sums[i] = contrast.activation(
                    response[i], Surround<V>{sums[i], V(crowds[i].sums[0]), V(crowds[i].sums[1])});
            }
        }
    }

private:
    using V = Pack<T>;

    /// Σ 1/d and the number of neighbours.
    struct Crowd {
        Lanes<T, 2> sums{};
    };

    template <class Contrast>
    [[gnu::noinline]] void add_pairs(const Contrast contrast, const PairList<T>& pairs, T lattice,
                                     const PackedMatrix<T>& responses, PackedMatrix<T>& out) {
        const std::size_t size = pairs.size;
        Crowd* const crowds = crowds_.data();
        for (std::size_t i = 0; i < size; ++i) {
            const T closeness = on_lattice(pairs.closeness[i], lattice);
            const Lanes<T, 2> neighbour{closeness, 1};
            crowds[pairs.first(i)].sums += neighbour;
            crowds[pairs.second(i)].sums += neighbour;
        }
        for (std::size_t p = 0; p < out.planes(); ++p) {
            const V* const response = responses.plane(p);
            V* const sums = out.plane(p);
            for (std::size_t i = 0; i < size; ++i) {
                const std::size_t a = pairs.first(i);
                const std::size_t b = pairs.second(i);
                const auto term = [&](std::size_t own, std::size_t other) {
                    return xsimd::fma(contrast.difference(response[own], response[other]),
                                      V(pairs.closeness[i]), V(lattice)) -
                           lattice;
                };
                const V for_a = term(a, b);
                const V for_b = std::same_as<Contrast, LocalContrast> ? for_a : term(b, a);  // |Δ|
                sums[a] += for_a;
                sums[b] += for_b;
            }
        }
    }

    CellNeighbours cells_;
    FreeNeighbours free_;
    std::vector<Crowd> crowds_;  // By item.
};

}  // namespace popout::inline POPOUT_ISA::detail
