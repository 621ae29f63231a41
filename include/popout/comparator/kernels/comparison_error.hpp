// Error's way back through the response and comparison layers.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "popout/comparator/kernels/comparison.hpp"

namespace popout::inline POPOUT_ISA {
namespace detail::neural {

/// With e a pair's error, δ = e·readout·z(1 − z) is added to both of its patterns' drives, and e·z
/// to the readout's gradient. A sample's pairs must be next to each other.
template <std::size_t Width>
[[gnu::noinline, gnu::flatten]] void blame_strip(const Comparison& layer, const float* error,
                                                 std::size_t column, Rows<float> deltas,
                                                 float* readout_gradient) {
    const auto readout = load_strip<Width>(layer.readout + column);
    float* as_sample = deltas.data + column;
    float* as_candidate = as_sample + layer.units.stride;
    const float* units = layer.strip(column);
    const std::size_t stride = deltas.stride;
    Strip<Width> zeros;
    zeros.fill(Narrow(0.0F));
    Strip<Width> to_readout = zeros;
    const PatternPair* pair = layer.pairs.data();
    const PatternPair* last = &layer.pairs.back();
    float* next = as_candidate + pair->candidate * stride;
    while (pair <= last) {
        const std::uint32_t sample = pair->sample;
        Strip<Width> to_sample = zeros;
        do {
            // Found a pair ahead: where loads may not pass a store of unknown address, as on most
            // virtual machines, each pair would otherwise wait for the one before.
            float* candidate = next;
            next = as_candidate + std::min(pair + 1, last)->candidate * stride;
            auto to_candidate = load_strip<Width>(candidate);
            const auto z = load_strip<Width>(units);
            POPOUT_UNROLL
            for (std::size_t i = 0; i < Width; ++i) {
                const Narrow blame = Narrow(*error) * z[i];
                const Narrow slope = xsimd::fnma(blame, z[i], blame);
                to_readout[i] += blame;
                to_sample[i] += slope;
                to_candidate[i] = xsimd::fma(slope, readout[i], to_candidate[i]);
            }
            store_strip(to_candidate, candidate);
            units += Width * Narrow::size;
            ++error;
        } while (++pair <= last && pair->sample == sample);
        POPOUT_UNROLL
        for (std::size_t i = 0; i < Width; ++i) to_sample[i] *= readout[i];
        store_strip(to_sample, as_sample + sample * stride);
    }
    store_strip(to_readout, readout_gradient + column);
}

/// From the gradient at each pair's log odds, fills those at the drives and at the readout.
inline void blame(const Comparison& layer, const float* errors, Rows<float> deltas,
                  float* readout_gradient) {
    std::fill_n(deltas.data, deltas.flat().size(), 0.0F);
    for_each_strip<Narrow>(layer.units.stride, [&](auto width, std::size_t column) {
        blame_strip<width>(layer, errors, column, deltas, readout_gradient);
    });
}

}  // namespace detail::neural
}  // namespace popout::inline POPOUT_ISA
