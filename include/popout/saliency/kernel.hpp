// The SIMD loops that sum a term over channels: saliency for the items of a display.
#pragma once

#include <array>
#include <cstddef>

#include "popout/detail/lanes.hpp"
#include "popout/detail/noise.hpp"
#include "popout/detail/packed_matrix.hpp"
#include "popout/saliency/saliency.hpp"

namespace popout::inline POPOUT_ISA::detail {

/// A window onto this gives 0 for the lanes that hold items, and `blank` for those past the end.
template <class T>
inline constexpr auto padding = [] {
    std::array<T, 2 * Pack<T>::size> values{};
    for (std::size_t lane = Pack<T>::size; lane < values.size(); ++lane)
        values[lane] = Saliency<T>::blank;
    return values;
}();

/// out[item] = Σ over channels of a term. term_at(column) gives the function of one pack of
/// channels, which must be 0 for the channels that pad it. Equal items get equal sums.
template <class T, class TermAt>
[[gnu::always_inline]] inline void sum_channels(const PackedMatrix<T>& values, TermAt term_at,
                                                Saliency<T>& out) {
    using V = Pack<T>;
    const std::size_t items = values.rows();
    const std::size_t planes = values.planes();
    const std::size_t stride = values.plane_stride();
    const V* const rows = values.plane(0);
    T* const saliency = out.resize(items);
    const auto first_term = term_at(0);
    for (std::size_t first = 0; first < items; first += V::size) {
        const V* block = rows + first;
        V sums[V::size];
#pragma GCC unroll 8
        for (std::size_t i = 0; i < V::size; ++i) sums[i] = first_term(block[i]);
        for (std::size_t p = 1; p < planes; ++p) {
            const auto term = term_at(p * V::size);
            block += stride;
#pragma GCC unroll 8
            for (std::size_t i = 0; i < V::size; ++i) sums[i] += term(block[i]);
        }
        const std::size_t spare = first + V::size > items ? first + V::size - items : 0;
        const V totals = sum_rows<V>([&](std::size_t i) { return sums[i]; });
        (totals + V::load_unaligned(&padding<T>[spare])).store_aligned(saliency + first);
    }
}

/// out[item] = Σ gain × value, with `gains` padded with zeros to whole packs.
template <class T>
void weigh_channels(const PackedMatrix<T>& rows, const T* gains, Saliency<T>& out) {
    sum_channels(
        rows,
        [gains](std::size_t column) {
            return [gain = Pack<T>::load_aligned(gains + column)](const Pack<T>& value) {
                return gain * value;
            };
        },
        out);
}

/// Replaces each item's saliency s by change(s, noise, first), a register at a time from item
/// `first` on. draw() gives a NoiseBlock.
template <class T, class Draw, class Change>
void perturb(Saliency<T>& saliency, Draw draw, Change change) {
    using V = Pack<T>;
    for (std::size_t start = 0; start < saliency.size(); start += noise_block) {
        const NoiseBlock<T> noise = draw();
        for (std::size_t i = 0; i < noise_block && start + i < saliency.size(); i += V::size) {
            T* const at = saliency.data() + start + i;
            const V old = V::load_aligned(at);
            const auto real = old > Saliency<T>::blank;
            const V changed =
                change(xsimd::select(real, old, V(T(1))), V::load_aligned(&noise[i]), start + i);
            xsimd::select(real, changed, old).store_aligned(at);
        }
    }
}

}  // namespace popout::inline POPOUT_ISA::detail
