// The network of Popov & Reder, "Target-to-distractor similarity can help visual search
// performance": it holds a sample in a gated memory, and says whether each candidate matches it.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "popout/comparator/forward.hpp"
#include "popout/comparator/gates.hpp"
#include "popout/comparator/pattern_view.hpp"
#include "popout/comparator/policies/feedback.hpp"
#include "popout/comparator/policies/gradient.hpp"
#include "popout/comparator/policies/optimiser.hpp"

namespace popout::inline POPOUT_ISA {

template <EncoderPolicy Encoder = HiddenLayers, GradientPolicy Gradient = LensGradient,
          FeedbackPolicy Feedback = ComparisonFeedback, OptimiserPolicy Optimiser = DougsMomentum>
class GatedComparatorNet {
public:
    struct Settings {
        std::size_t inputs = 20;
        Encoder encoder{};
        std::size_t comparison_units = 20;
        Gradient gradient{};
        Feedback feedback{};
        Optimiser optimiser{};
        /// Of the initial weights.
        std::uint64_t seed = 1;
    };

    GatedComparatorNet() : GatedComparatorNet(Settings{}) {}

    explicit GatedComparatorNet(Settings settings)
        : settings_(std::move(settings)),
          weights_({settings_.inputs, settings_.encoder.sizes(), settings_.comparison_units},
                   Random(settings_.seed, 0, Purpose::weights)),
          paths_(weights_.layout().layers().back().inputs) {
        input_.resize(1, detail::neural::padded(settings_.inputs));
    }

    /// Starts a trial: the pattern replaces whatever the memory held.
    template <PatternLike Pattern>
    void present_sample(const Pattern& pattern) {
        present(detail::neural::as_floats(pattern, spare_), Gates::for_sample());
    }

    /// Returns the match unit: the chance that the network takes the pattern for the sample.
    template <PatternLike Pattern>
    float present_candidate(const Pattern& pattern) {
        if (!started()) refuse("a candidate came before any sample: call present_sample first");
        present(detail::neural::as_floats(pattern, spare_), Gates::for_candidate());
        return match();
    }

    // The layers after the last event.
    [[nodiscard]] std::span<const float> input() const {
        return {input_.rows().data, settings_.inputs};
    }
    /// Layer 0 is the paper's Hidden1.
    [[nodiscard]] std::span<const float> hidden(std::size_t layer) const {
        return last_event().hidden_units(layer, 0);
    }
    /// What the encoder hands to the gates: the last hidden layer, or the input if there is none.
    [[nodiscard]] std::span<const float> code() const {
        const std::size_t layers = weights_.layout().hidden_layers();
        return layers == 0 ? input() : hidden(layers - 1);
    }
    [[nodiscard]] const GatedPaths& paths() const { return paths_; }
    [[nodiscard]] std::span<const float> comparison() const {
        return {last_event().comparison.rows().data, settings_.comparison_units};
    }
    [[nodiscard]] float match() const { return last_event().matches()[0]; }
    /// The softmax units: match, then mismatch.
    [[nodiscard]] std::array<float, 2> response() const { return {match(), 1 - match()}; }

    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] const ComparatorWeights& weights() const { return weights_; }

    void set_weights(ComparatorWeights weights) {
        if (weights.layout() != weights_.layout()) {
            refuse("the weights are for layers of ", weights.layout().describe(),
                   " units, but the network has ", weights_.layout().describe());
        }
        weights_ = std::move(weights);
    }

    /// Throws unless the network can take the lesson's patterns.
    void check(const Lesson& lesson) const {
        const auto& rows = lesson.rows();
        // Only their width is in doubt if they lie in [0, 1].
        const std::size_t doubtful = rows.in_unit_interval() ? 1 : rows.count();
        for (std::size_t row = 0; row < doubtful; ++row) check(rows.pattern(row));
    }

private:
    template <class>
    friend class ComparatorTrainer;

    [[nodiscard]] bool started() const { return paths_.gates() != Gates{}; }

    [[nodiscard]] const detail::neural::Forward& last_event() const {
        if (!started()) refuse("the layers have no values before the first sample");
        return forward_;
    }

    void check(std::span<const float> pattern) const {
        if (pattern.size() != settings_.inputs) {
            refuse("a pattern has ", pattern.size(), " features, but the network has ",
                   settings_.inputs, " inputs");
        }
        const bool direct = weights_.layout().hidden_layers() == 0;
        const Range range = direct ? unit_interval : pattern_feature_range;
        const std::size_t bad = detail::neural::first_outside(
            pattern, static_cast<float>(range.low), static_cast<float>(range.high));
        if (bad == pattern.size()) return;
        refuse("feature ", bad + 1, " of a pattern is ", pattern[bad], ", but must be ",
               range.describe(), direct ? " to pass the gates without a hidden layer" : "");
    }

    void present(std::span<const float> pattern, Gates gates) {
        using detail::neural::DenseRows;
        check(pattern);
        std::copy(pattern.begin(), pattern.end(), input_.rows().data);
        forward_.encode(weights_, settings_.encoder,
                        DenseRows({pattern.data(), 1, pattern.size()}));
        paths_.step((forward_.hidden.empty() ? input_ : forward_.hidden.back()).rows().data, gates);
        forward_.respond_to_event(weights_, paths_.outputs());
    }

    Settings settings_;
    ComparatorWeights weights_;
    GatedPaths paths_;
    detail::neural::Matrix input_;
    detail::neural::Forward forward_;
    std::vector<float> spare_;
};

}  // namespace popout::inline POPOUT_ISA
