// The SIMD loops that sum a term over channels: saliency for the items of a display.
#pragma once

#include <cstddef>

#include "popout/detail/lanes.hpp"
#include "popout/detail/noise.hpp"
#include "popout/detail/packed_matrix.hpp"
#include "popout/saliency/saliency.hpp"

namespace popout::inline POPOUT_ISA::detail {

/// out[item] = Σ over channels of a term. term_at(column) gives the function of one pack of
/// channels, which must be 0 for the channels that pad it. It is called on the widest registers,
/// which may hold that pack for two items. Equal items get equal sums.
template <class T, class TermAt>
[[gnu::always_inline]] inline void sum_channels(const PackedMatrix<T>& values, TermAt term_at,
                                                Saliency<T>& out) {
    using V = Pack<T>;
    using Wide = Batch<T>;
    constexpr std::size_t registers = V::size * V::size / Wide::size;
    const std::size_t items = values.rows();
    const std::size_t columns = values.columns();
    const std::size_t stride = values.plane_stride() * V::size;
    const T* const rows = reinterpret_cast<const T*>(values.plane(0));
    T* const saliency = out.resize(items);
    if (items == 0) return;
    const auto first_term = term_at(0);
    for (std::size_t first = 0;; first += V::size) {
        const T* block = rows + first * V::size;
        const auto load = [&](std::size_t i) { return Wide::load_aligned(block + i * Wide::size); };
        Wide sums[registers];
#pragma GCC unroll 8
        for (std::size_t i = 0; i < registers; ++i) sums[i] = first_term(load(i));
        for (std::size_t column = V::size; column < columns; column += V::size) {
            const auto term = term_at(column);
            block += stride;
#pragma GCC unroll 8
            for (std::size_t i = 0; i < registers; ++i) sums[i] += term(load(i));
        }
        const V totals = sum_packs<T>([&](std::size_t i) { return sums[i]; });
        if (first + V::size >= items) {
            xsimd::select(first_lanes<T>(items - first), totals, V(Saliency<T>::blank))
                .store_aligned(saliency + first);
            return;
        }
        totals.store_aligned(saliency + first);
    }
}

/// out[item] = Σ gain × value, with `gains` padded with zeros to whole packs.
template <class T>
void weigh_channels(const PackedMatrix<T>& rows, const T* gains, Saliency<T>& out) {
    sum_channels(
        rows,
        [gains](std::size_t column) {
            return [gain = load_repeated(gains + column)](const Batch<T>& value) {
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
