// The forward pass, for one event or for all of a lesson at once.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "popout/comparator/lesson.hpp"
#include "popout/comparator/policies/encoder.hpp"
#include "popout/comparator/weights.hpp"

namespace popout::inline POPOUT_ISA {

namespace detail::neural {

/// Every layer's output. It keeps its memory from one use to the next.
struct Forward {
    std::vector<Matrix> hidden;
    std::vector<std::size_t> hidden_sizes;
    Matrix drives;
    Matrix readout;
    Matrix comparison;
    Matrix match;

    template <class Inputs>
    static void feed(const ComparatorWeights& weights, const WeightLayout::Layer& layer,
                     const Inputs& inputs, Matrix& out) {
        const float* flat = weights.values().data();
        inputs.times(layer.rows(flat), layer.bias(flat), out.resize(inputs.count(), layer.stride));
    }

    /// Fills the hidden layers. `Inputs` is PatternRows or DenseRows.
    template <EncoderPolicy Encoder, class Inputs>
    void encode(const ComparatorWeights& weights, const Encoder& encoder, const Inputs& inputs) {
        const auto& layers = weights.layout().layers();
        hidden.resize(weights.layout().hidden_layers());
        hidden_sizes.resize(hidden.size());
        for (std::size_t i = 0; i < hidden.size(); ++i) {
            hidden_sizes[i] = layers[i].units;
            if (i == 0) {
                feed(weights, layers[i], inputs, hidden[i]);
            } else {
                feed(weights, layers[i], DenseRows(hidden[i - 1].rows()), hidden[i]);
            }
            transform(hidden[i].rows().flat(), [&](Wide x) { return encoder.activate(x); });
        }
    }

    /// Fills the comparison layer and the match unit, for pairs of the rows of `codes`.
    template <class Inputs>
    void respond(const ComparatorWeights& weights, const Inputs& codes,
                 std::span<const PatternPair> pairs) {
        const float* flat = weights.values().data();
        const auto& gated = weights.layout().layers().back();
        feed(weights, gated, codes, drives);
        // Exponentials by pattern pay only where patterns recur in pairs.
        const bool by_pattern =
            codes.count() < pairs.size() &&
            drives_are_bounded({flat + gated.offset, gated.inputs + 1, gated.stride});
        const auto& layer = weights.layout().response();
        const std::size_t half = layer.stride / 2;
        const float* both = layer.rows(flat).data;
        const float* bias = layer.bias(flat);
        float* difference = readout.resize(1, half).data;
        for (std::size_t i = 0; i < half; i += Narrow::size) {
            (Narrow::load_aligned(both + i) - Narrow::load_aligned(both + half + i))
                .store_aligned(difference + i);
        }
        compare({pairs, difference, comparison.resize(pairs.size(), half)}, drives.rows(),
                by_pattern, bias[0] - bias[half], match.resize(1, padded(pairs.size())).flat());
    }

    /// The same for one event, from the two rows that the gates put out. With no other pair to
    /// work on, each trip through memory would be waited for, so the sums stay in registers.
    void respond_to_event(const ComparatorWeights& weights, Rows<const float> gated) {
        const float* flat = weights.values().data();
        const auto& layer = weights.layout().layers().back();
        const auto& response = weights.layout().response();
        const std::size_t half = layer.stride / 2;
        float* units = comparison.resize(1, half).data;
        Narrow log_odds(0.0F);
        for_each_strip<Narrow>(half, [&](auto width, std::size_t column) {
            auto held = load_strip<width>(layer.bias(flat) + column);
            auto seen = load_strip<width>(layer.bias(flat) + half + column);
            for (std::size_t k = 0; k < layer.inputs; ++k) {
                const float* row = layer.rows(flat)[k] + column;
                add_scaled(held, gated[0][k], row);
                add_scaled(seen, gated[1][k], row + half);
            }
            const auto to_match = load_strip<width>(response.rows(flat).data + column);
            const auto to_mismatch = load_strip<width>(response.rows(flat).data + half + column);
            POPOUT_UNROLL
            for (std::size_t i = 0; i < decltype(width)::value; ++i) {
                held[i] = logistic(held[i] + seen[i]);
                log_odds = xsimd::fma(held[i], to_match[i] - to_mismatch[i], log_odds);
            }
            store_strip(held, units + column);
        });
        const float offset = response.bias(flat)[0] - response.bias(flat)[half];
        logistic(Narrow(sum_lanes(log_odds) + offset))
            .store_aligned(match.resize(1, Narrow::size).data);
    }

    /// A whole lesson. The gates only copy, so they are left out.
    template <EncoderPolicy Encoder>
    void run(const ComparatorWeights& weights, const Encoder& encoder, const Lesson& lesson) {
        encode(weights, encoder, lesson.rows());
        if (hidden.empty()) return respond(weights, lesson.rows(), lesson.pairs());
        respond(weights, DenseRows(hidden.back().rows()), lesson.pairs());
    }

    [[nodiscard]] std::span<const float> hidden_units(std::size_t layer, std::size_t row) const {
        if (layer >= hidden.size()) {
            refuse("there is no hidden layer ", layer, ": the network has ", hidden.size(),
                   ", numbered from 0");
        }
        if (row >= hidden[layer].rows().count) refuse("the lesson has no pattern ", row);
        return {hidden[layer].rows()[row], hidden_sizes[layer]};
    }

    [[nodiscard]] std::span<const float> matches() const {
        return {match.rows().data, comparison.rows().count};
    }
};

}  // namespace detail::neural
}  // namespace popout::inline POPOUT_ISA
