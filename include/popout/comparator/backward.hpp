// Back-propagation over a lesson's distinct patterns and pairs.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>

#include "popout/comparator/forward.hpp"
#include "popout/comparator/kernels/comparison_error.hpp"
#include "popout/comparator/policies/gradient.hpp"

namespace popout::inline POPOUT_ISA {
namespace detail::neural {

class Backward {
public:
    /// Where the feedback goes, before run().
    std::span<float> errors(std::size_t pairs) {
        const std::span<float> all = errors_.resize(1, padded(pairs)).flat();
        std::fill(all.begin() + static_cast<std::ptrdiff_t>(pairs), all.end(), 0.0F);
        return all.first(pairs);
    }

    /// The gradient, laid out as the weights are. It uses up the forward pass.
    template <EncoderPolicy Encoder>
    std::span<const float> run(const ComparatorWeights& weights, const Encoder& encoder,
                               MemoryError memory, const Lesson& lesson, Forward& forward) {
        const auto& layers = weights.layout().layers();
        float* gradient = gradient_.resize(1, weights.layout().size()).data;
        // Each layer's deltas overwrite memory that the forward pass has left in the cache.
        Rows<float> deltas = forward.drives.rows();
        blame_response(weights.layout().response(), lesson, forward, gradient);
        for (std::size_t i = layers.size() - 1; i > 0; --i) {
            const Rows<float> below = forward.hidden[i - 1].rows();
            DenseRows(below).transposed_times(deltas, layers[i].rows(gradient));
            sum_rows(deltas, layers[i].bias(gradient));
            const Rows<const float> up = layers[i].rows(weights.values().data());
            const Rows<float> blamed = blamed_.resize(below.count, below.stride);
            if (i + 1 == layers.size()) {
                through_gates(up, layers[i].units, memory, deltas, blamed);
            } else {
                multiply({scalars(deltas), transpose(up, layers[i].units), nullptr, blamed});
            }
            apply_slopes(encoder, blamed, below);
            deltas = below;
        }
        lesson.rows().transposed_times(deltas, layers[0].rows(gradient));
        sum_rows(deltas, layers[0].bias(gradient));
        // The direct path has no bias of its own.
        const std::size_t half = layers.back().stride / 2;
        std::fill_n(layers.back().bias(gradient) + half, half, 0.0F);
        return gradient_.rows().flat();
    }

private:
    void blame_response(const WeightLayout::Layer& layer, const Lesson& lesson, Forward& forward,
                        float* gradient) {
        const std::span<const float> errors = errors_.rows().flat();
        float* to_match = layer.rows(gradient).data;
        blame({lesson.pairs(), forward.readout.rows().data, forward.comparison.rows()},
              errors.data(), forward.drives.rows(), to_match);
        Wide total(0.0F);
        for (std::size_t i = 0; i < errors.size(); i += Wide::size) {
            total += Wide::load_aligned(&errors[i]);
        }
        // The padding's z is ½, so it would learn as if it were more units.
        const std::size_t half = layer.stride / 2;
        std::fill(to_match + layer.units, to_match + half, 0.0F);
        // In a softmax of two, what one unit gains the other loses.
        for (std::size_t i = 0; i < layer.units; ++i) to_match[half + i] = -to_match[i];
        layer.bias(gradient)[0] = sum_lanes(total);
        layer.bias(gradient)[half] = -sum_lanes(total);
    }

    /// blamed = δ_candidate·(Wd + to_candidate·Wm)ᵀ + δ_sample·(to_sample·Wm)ᵀ.
    void through_gates(Rows<const float> both, std::size_t units, MemoryError memory,
                       Rows<const float> deltas, Rows<float> blamed) {
        const std::size_t half = both.stride / 2;
        const Rows<float> routed = routed_.resize(both.count, both.stride);
        for (std::size_t row = 0; row < both.count; ++row) {
            for (std::size_t i = 0; i < half; i += Narrow::size) {
                const Narrow wm = Narrow::load_aligned(both[row] + i);
                const Narrow wd = Narrow::load_aligned(both[row] + half + i);
                (wm * memory.to_sample).store_aligned(routed[row] + i);
                (wd + wm * memory.to_candidate).store_aligned(routed[row] + half + i);
            }
        }
        const std::size_t first = memory.to_sample == 0 ? half : 0;
        multiply(
            {{deltas.data + first, deltas.stride},
             transpose({routed.data + first, routed.count, routed.stride}, half + units - first),
             nullptr,
             blamed});
    }

    Rows<const float> transpose(Rows<const float> rows, std::size_t columns) {
        const Rows<float> out = transposed_.resize(columns, padded(rows.count));
        for (std::size_t column = 0; column < columns; ++column) {
            Wide(0.0F).store_aligned(out[column] + out.stride - Wide::size);
            for (std::size_t row = 0; row < rows.count; ++row) out[column][row] = rows[row][column];
        }
        return out;
    }

    /// Turns a layer's outputs into the gradient at its inputs.
    template <EncoderPolicy Encoder>
    static void apply_slopes(const Encoder& encoder, Rows<const float> blamed, Rows<float> layer) {
        const float* next = blamed.data;
        transform(layer.flat(), [&](Wide y) {
            return encoder.slope(y) * Wide::load_aligned(std::exchange(next, next + Wide::size));
        });
    }

    Matrix errors_;
    Matrix gradient_;
    Matrix blamed_;
    Matrix routed_;
    Matrix transposed_;
};

}  // namespace detail::neural
}  // namespace popout::inline POPOUT_ISA
