#include "cli/comparator/training.hpp"

#include <algorithm>
#include <span>
#include <stdexcept>
#include <utility>

#include "cli/io/numbers.hpp"
#include "cli/io/progress.hpp"
#include "popout/comparator/generator.hpp"
#include "popout/comparator/trainer.hpp"
#include "popout/detail/threads.hpp"

namespace cli::comparator {
namespace {

// Policies that choose among the library's at run time, so that one network type serves.

struct ChosenGradient {
    bool exact = false;

    [[nodiscard]] popout::MemoryError memory_error() const {
        return exact ? popout::ExactGradient::memory_error() : popout::LensGradient::memory_error();
    }
};

struct ChosenFeedback {
    bool final_response = false;

    void errors(const popout::Lesson& lesson, std::span<const float> match,
                std::span<float> out) const {
        final_response ? popout::FinalResponseFeedback::errors(lesson, match, out)
                       : popout::ComparisonFeedback::errors(lesson, match, out);
    }
};

struct ChosenOptimiser {
    bool plain = false;
    popout::PlainMomentum momentum;
    popout::DougsMomentum dougs;

    void apply(const popout::WeightUpdate& update) const {
        plain ? momentum.apply(update) : dougs.apply(update);
    }
};

using ChosenNet = popout::GatedComparatorNet<popout::HiddenLayers, ChosenGradient, ChosenFeedback,
                                             ChosenOptimiser>;

ChosenNet network_for(const Reading& reading, std::size_t inputs, std::uint64_t seed) {
    const auto rate = static_cast<float>(reading.rate);
    const auto momentum = static_cast<float>(reading.momentum);
    return ChosenNet({.inputs = inputs,
                      .encoder = popout::HiddenLayers(reading.hidden),
                      .comparison_units = reading.comparison,
                      .gradient = {reading.exact_gradient},
                      .feedback = {reading.final_feedback},
                      .optimiser = {reading.plain_momentum, popout::PlainMomentum(rate, momentum),
                                    popout::DougsMomentum(rate, momentum)},
                      .seed = seed});
}

/// An upper estimate, in floats. A trial with its bookkeeping takes about 60, and ten times that
/// when it is a lesson of its own.
double values_held(const Reading& reading, const popout::Stimuli& stimuli,
                   const popout::WeightLayout& layout, std::size_t records) {
    std::size_t pairs = 0;
    for (const auto& members : stimuli.sets()) pairs += members.size() * members.size();
    const std::size_t trials = pairs * (reading.experiment_arrays ? 6 : 2);
    if (reading.experiment_arrays) pairs += trials;
    std::size_t per_pattern = 4 * stimuli.width();
    for (const auto& layer : layout.layers()) per_pattern += 3 * layer.stride;
    const std::size_t per_trial =
        reading.update_every == popout::UpdateEvery::trial ? 600 + 6 * stimuli.width() : 60;
    return static_cast<double>(stimuli.size() * per_pattern +
                               pairs * (layout.response().stride + records) + trials * per_trial +
                               5 * layout.size() + 100 * records);
}

}  // namespace

std::string Seeds::describe() const {
    if (count == 1) return popout::text("seed ", first);
    return popout::text("seeds ", first, " to ", first + count - 1);
}

Experiment::Experiment(Reading reading, const PatternTable* table,
                       const std::filesystem::path& weights)
    : reading_(std::move(reading)), table_(table), records_(reading_.records()) {
    if (table != nullptr && (reading_.members || reading_.width || reading_.flip)) {
        popout::refuse("members, width and flip shape generated patterns, so they cannot go with ",
                       table->file);
    }
    popout::Random random;
    const popout::Stimuli stimuli = stimuli_for(random);
    const popout::WeightLayout layout(stimuli.width(), reading_.hidden, reading_.comparison);
    values_held_ = values_held(reading_, stimuli, layout, records_.size());
    if (values_held_ > max_training_values) {
        popout::refuse("one training would take about ", fixed(4e-9 * values_held_, 1),
                       " GB, but the limit is 1 GB; use fewer patterns, units or records");
    }
    if (table != nullptr) {
        try {
            const popout::Lesson whole(table->stimuli, popout::within_set_arrays(table->stimuli));
            network_for(reading_, stimuli.width(), 0).check(whole);
        } catch (const std::invalid_argument& error) {
            popout::refuse(table->file, ": ", std::string(error.what()));
        }
    }
    if (reading_.experiment_arrays) experiment_arrays(stimuli, random);  // For its refusals.
    if (!weights.empty()) start_ = read_weights({weights, weight_columns}, layout);
}

std::vector<double> Experiment::record_times() const {
    std::vector<double> times(records_.size(), start_ ? static_cast<double>(start_->updates()) : 0);
    for (std::size_t i = 0; i < times.size(); ++i) times[i] += static_cast<double>(records_[i]);
    return times;
}

popout::Stimuli Experiment::stimuli_for(popout::Random& random) const {
    const popout::StimulusGenerator usual;
    const popout::FrequentSets frequent = reading_.frequent.value_or(usual.frequent);
    const double ratio = reading_.ratio.value_or(usual.frequency_ratio);
    if (table_ == nullptr) {
        return popout::StimulusGenerator{reading_.sets.value_or(usual.sets),
                                         reading_.members.value_or(usual.members),
                                         reading_.width.value_or(usual.width),
                                         reading_.flip.value_or(usual.flip),
                                         frequent,
                                         ratio}(random);
    }
    popout::Stimuli stimuli =
        reading_.sets ? draw_sets(table_->stimuli, *reading_.sets, random) : table_->stimuli;
    if (!table_->has_frequencies || reading_.frequent || reading_.ratio) {
        assign_frequencies(stimuli, random, frequent, ratio);
    }
    return stimuli;
}

Training Experiment::train(std::uint64_t seed) const {
    popout::Random random(seed, 0, popout::Purpose::stimuli);
    popout::Stimuli stimuli = stimuli_for(random);
    const auto arrays = reading_.experiment_arrays ? experiment_arrays(stimuli, random)
                                                   : within_set_arrays(stimuli);
    ChosenNet net = network_for(reading_, stimuli.width(), seed);
    if (start_) net.set_weights(*start_);

    popout::ComparatorTrainer trainer(net, stimuli, arrays, reading_.update_every);
    popout::LearningCurves curves(stimuli, arrays, reading_.bins);
    bool diverged = false;
    std::uint64_t done = 0;
    for (const std::uint64_t time : records_) {
        // A network that has diverged is still recorded, as it stands, so that no mean loses it.
        diverged = diverged || trainer.train(time - done) == popout::TrainingOutcome::diverged;
        done = time;
        curves.record(net);
    }
    popout::Random shuffles(seed, 0, popout::Purpose::resampling);
    const Findings findings = findings_of(curves, diverged, shuffles);
    return {seed, std::move(stimuli), std::move(curves), net.weights(), findings};
}

Evidence Experiment::run(const std::string& label, const Seeds& seeds,
                         const std::function<void(const Training&)>& visit) const {
    // Trainings are held a batch at a time, so that memory does not grow with the seeds.
    const auto batch =
        static_cast<std::size_t>(std::clamp(max_training_values / values_held_, 1.0, 256.0));
    Progress progress(label, seeds.count);
    Evidence evidence;
    for (std::size_t done = 0; done < seeds.count; done += batch) {
        std::vector<std::optional<Training>> trainings(std::min(batch, seeds.count - done));
        popout::parallel_for(trainings.size(), seeds.threads, [&](std::size_t i) {
            trainings[i] = train(seeds.first + done + i);
            progress.advance();
        });
        for (const auto& training : trainings) {
            evidence.add(training->findings);
            if (visit) visit(*training);
        }
    }
    return evidence;
}

}  // namespace cli::comparator
