// Trains a GatedComparatorNet on search arrays.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "popout/comparator/backward.hpp"
#include "popout/comparator/network.hpp"
#include "popout/comparator/update_every.hpp"

namespace popout::inline POPOUT_ISA {

enum class TrainingOutcome : std::uint8_t { finished, diverged };

/// Holds no state of the training: that is all in the network's weights, so that a new trainer
/// carries on exactly where another stopped. The network must outlive it.
template <class Net>
class ComparatorTrainer {
public:
    ComparatorTrainer(Net& net, const Stimuli& stimuli, std::span<const SearchArray> arrays,
                      UpdateEvery every = UpdateEvery::pass)
        : net_(&net), pass_(stimuli, arrays) {
        net.check(pass_);
        if (every == UpdateEvery::pass) return;
        double total = 0;
        for (SearchArray array : arrays) {
            cumulative_weights_.push_back(total += array.weight);
            array.weight = 1;
            trials_.emplace_back(stimuli, std::span(&array, 1));
        }
    }

    /// With the paper's arrays.
    ComparatorTrainer(Net& net, const Stimuli& stimuli)
        : ComparatorTrainer(net, stimuli, within_set_arrays(stimuli)) {}

    [[nodiscard]] const Lesson& pass() const { return pass_; }

    /// Stops early if a gradient is not finite or a weight has passed max_weight.
    [[nodiscard]] TrainingOutcome train(std::uint64_t updates) {
        constexpr std::uint64_t between_checks = 32;
        ComparatorWeights& weights = net_->weights_;
        for (std::uint64_t done = 0; done < updates; ++done) {
            if (done % between_checks == 0 && !bounded()) return give_up();
            const std::span<const float> gradient = gradient_of(next_lesson());
            const float norm = detail::neural::norm(gradient);
            if (!std::isfinite(norm)) return give_up();
            net_->settings().optimiser.apply(
                {weights.values(), weights.velocity(), gradient, norm});
            weights.set_updates(weights.updates() + 1);
        }
        return bounded() ? TrainingOutcome::finished : give_up();
    }

    /// The gradient of the whole pass at the present weights, in their shape.
    ComparatorWeights gradient() {
        ComparatorWeights shaped(net_->weights().layout());
        const std::span<const float> flat = gradient_of(pass_);
        std::copy(flat.begin(), flat.end(), shaped.values().begin());
        return shaped;
    }

private:
    /// Leaves weights that can still be saved, loaded and looked at.
    TrainingOutcome give_up() {
        for (const std::span<float> flat : {net_->weights_.values(), net_->weights_.velocity()}) {
            for (float& x : flat) x = std::clamp(x, -max_diverged_weight, max_diverged_weight);
        }
        return TrainingOutcome::diverged;
    }

    [[nodiscard]] bool bounded() const {
        const std::span<const float> values = net_->weights().values();
        return detail::neural::first_outside(values, -max_weight, max_weight) == values.size();
    }

    [[nodiscard]] const Lesson& next_lesson() const {
        if (trials_.empty()) return pass_;
        // Keyed by the count of updates, so that a resumed training meets the same trials.
        Random random(net_->settings().seed, net_->weights().updates(), Purpose::sequence);
        const auto& ends = cumulative_weights_;
        const auto drawn =
            std::upper_bound(ends.begin(), ends.end() - 1, random.uniform() * ends.back());
        return trials_[static_cast<std::size_t>(drawn - ends.begin())];
    }

    std::span<const float> gradient_of(const Lesson& lesson) {
        const auto& settings = net_->settings();
        forward_.run(net_->weights(), settings.encoder, lesson);
        settings.feedback.errors(lesson, forward_.matches(),
                                 backward_.errors(lesson.pairs().size()));
        return backward_.run(net_->weights(), settings.encoder, settings.gradient.memory_error(),
                             lesson, forward_);
    }

    Net* net_;
    Lesson pass_;
    std::vector<Lesson> trials_;
    std::vector<double> cumulative_weights_;
    detail::neural::Forward forward_;
    detail::neural::Backward backward_;
};

}  // namespace popout::inline POPOUT_ISA
