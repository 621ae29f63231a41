// How a gradient moves the weights.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "popout/comparator/kernels/matrix.hpp"
#include "popout/detail/check.hpp"

namespace popout::inline POPOUT_ISA {

/// The three spans are alike in layout. They hold padding, where the gradient is always zero and
/// the weight must stay so.
struct WeightUpdate {
    std::span<float> weights;
    std::span<float> velocity;
    std::span<const float> gradient;
    /// ‖g‖₂.
    float gradient_norm = 0;

    /// v ← momentum·v − rate·g; θ ← θ + v.
    void descend(float rate, float momentum) const {
        using detail::neural::Wide;
        float* const theta = weights.data();
        float* const v = velocity.data();
        const std::span<const float> g = gradient;
        for (std::size_t i = 0; i < g.size(); i += Wide::size) {
            const Wide step = xsimd::fnma(Wide(rate), Wide::load_unaligned(&g[i]),
                                          Wide(momentum) * Wide::load_unaligned(v + i));
            step.store_unaligned(v + i);
            (Wide::load_unaligned(theta + i) + step).store_unaligned(theta + i);
        }
    }
};

template <class Policy>
concept OptimiserPolicy = requires(const Policy& optimiser, const WeightUpdate& update) {
    optimiser.apply(update);
};

/// The paper's literal words, with its rate and momentum.
class PlainMomentum {
public:
    PlainMomentum() = default;
    explicit PlainMomentum(float rate, float momentum = default_momentum)
        : rate_(rate), momentum_(momentum) {
        check_range("the learning rate", rate, above(0, 1e6));
        check_range("the momentum", momentum, unit_interval);
    }

    [[nodiscard]] float rate() const { return rate_; }
    [[nodiscard]] float momentum() const { return momentum_; }
    void apply(const WeightUpdate& update) const { update.descend(rate_, momentum_); }

private:
    static constexpr float default_momentum = 0.9F;

    float rate_ = 0.01F;
    float momentum_ = default_momentum;
};

/// LENS's default: a gradient longer than 1 is first cut to that length.
class DougsMomentum : private PlainMomentum {
public:
    using PlainMomentum::momentum;
    using PlainMomentum::PlainMomentum;
    using PlainMomentum::rate;

    void apply(const WeightUpdate& update) const {
        update.descend(rate() / std::max(1.0F, update.gradient_norm), momentum());
    }
};

}  // namespace popout::inline POPOUT_ISA
