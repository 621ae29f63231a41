// Error's way back through the response and comparison layers.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "popout/comparator/kernels/comparison.hpp"

namespace popout::inline POPOUT_ISA {
namespace detail::neural {

/// With e a pair's error, δ = e·readout·z(1 − z) is added to both of its patterns' drives, and e·z
/// to the readout's gradient. A sample's pairs must be next to each other.
template <std::size_t Width>
[[gnu::noinline]] void blame_strip(const Comparison& operands, const float* errors,
                                   std::size_t column, Rows<float> deltas,
                                   float* readout_gradient) {
    const Comparison layer = operands;  // A local copy cannot alias the stores.
    const auto readout = load_strip<Width>(layer.readout + column);
    const auto store = [column](const std::array<Narrow, Width>& strip, float* row) {
        POPOUT_UNROLL
        for (std::size_t i = 0; i < Width; ++i) {
            strip[i].store_aligned(row + column + i * Narrow::size);
        }
    };
    std::array<Narrow, Width> zeros;
    zeros.fill(Narrow(0.0F));
    auto to_readout = zeros;
    for (std::size_t pair = 0; pair < layer.pairs.size();) {
        const std::size_t sample = layer.pairs[pair].sample;
        auto to_sample = zeros;
        do {
            float* candidate = deltas[layer.pairs[pair].candidate] + layer.units.stride;
            auto to_candidate = load_strip<Width>(candidate + column);
            const auto z = load_strip<Width>(layer.units[pair] + column);
            POPOUT_UNROLL
            for (std::size_t i = 0; i < Width; ++i) {
                const Narrow blame = Narrow(errors[pair]) * z[i];
                const Narrow delta = xsimd::fnma(blame, z[i], blame) * readout[i];
                to_readout[i] += blame;
                to_sample[i] += delta;
                to_candidate[i] += delta;
            }
            store(to_candidate, candidate);
        } while (++pair < layer.pairs.size() && layer.pairs[pair].sample == sample);
        store(to_sample, deltas[sample]);
    }
    store(to_readout, readout_gradient);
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
