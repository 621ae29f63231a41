// The two gated paths from the encoder to the comparison layer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "popout/comparator/kernels/matrix.hpp"

namespace popout::inline POPOUT_ISA {

/// Each is 1 when open and 0 when shut.
struct Gates {
    float memory_input = 0;
    float memory_context = 0;
    float memory_output = 0;
    float direct = 0;

    static constexpr Gates for_sample() { return {1, 0, 0, 0}; }
    static constexpr Gates for_candidate() { return {0, 1, 1, 1}; }

    bool operator==(const Gates&) const = default;
};

/// Linear units cropped to [0, 1] and joined one to one by frozen weights of 1. A gated layer has a
/// bias of −1, which its open gate cancels.
class GatedPaths {
public:
    explicit GatedPaths(std::size_t units) : units_(units) {
        layers_.resize(layer_count, detail::neural::padded(units));
    }

    /// `code` is padded to whole registers.
    void step(const float* code, Gates gates) {
        using detail::neural::Wide;
        const auto crop = [](Wide x) { return xsimd::min(xsimd::max(x, Wide(0.0F)), Wide(1.0F)); };
        const auto gated = [&](Wide x, float gate) { return crop(x + Wide(gate - 1)); };
        const auto layers = layers_.rows();
        for (std::size_t i = 0; i < layers.stride; i += Wide::size) {
            const Wide h = Wide::load_aligned(code + i);
            const Wide entering = gated(h, gates.memory_input);
            const Wide recalled =
                gated(Wide::load_aligned(layers[context] + i), gates.memory_context);
            const Wide held = crop(entering + recalled);
            entering.store_aligned(layers[input] + i);
            held.store_aligned(layers[buffer] + i);
            held.store_aligned(layers[context] + i);
            gated(held, gates.memory_output).store_aligned(layers[output] + i);
            gated(h, gates.direct).store_aligned(layers[direct] + i);
        }
        gates_ = gates;
    }

    [[nodiscard]] Gates gates() const { return gates_; }
    [[nodiscard]] std::span<const float> memory_input() const { return layer(input); }
    [[nodiscard]] std::span<const float> memory_buffer() const { return layer(buffer); }
    [[nodiscard]] std::span<const float> memory_context() const { return layer(context); }
    [[nodiscard]] std::span<const float> memory_output() const { return layer(output); }
    [[nodiscard]] std::span<const float> direct_output() const { return layer(direct); }

    /// The memory's output and the direct one, as two rows.
    [[nodiscard]] detail::neural::Rows<const float> outputs() const {
        return {layers_.rows()[output], 2, layers_.rows().stride};
    }

private:
    enum Layer : std::uint8_t { input, buffer, context, output, direct, layer_count };

    [[nodiscard]] std::span<const float> layer(Layer which) const {
        return {layers_.rows()[which], units_};
    }

    std::size_t units_;
    Gates gates_;
    detail::neural::Matrix layers_;
};

}  // namespace popout::inline POPOUT_ISA
