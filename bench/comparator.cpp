// The comparator's training and inference. Inference stands beside plain loops that do the same.
#include <array>
#include <cmath>
#include <cstddef>
#include <vector>

#include "popout/comparator.hpp"
#include "support.hpp"

namespace bench {
namespace {

using popout::Stimuli;
using Net = popout::GatedComparatorNet<>;

/// Sixteen sets of four, with half of the bits on. A flip of ½ makes the members independent.
Stimuli stimuli_for(const benchmark::State& state) {
    popout::Random random(1);
    return popout::StimulusGenerator{.width = argument(state), .flip = 0.5}(random);
}

/// Items are updates. Each iteration is the paper's whole training, from its initial weights.
template <class Network>
void train(benchmark::State& state, const Stimuli& stimuli,
           const std::vector<popout::SearchArray>& arrays,
           popout::UpdateEvery every = popout::UpdateEvery::pass) {
    constexpr std::size_t updates = 4000;
    Network net({.inputs = stimuli.width()});
    const popout::ComparatorWeights initial = net.weights();
    popout::ComparatorTrainer trainer(net, stimuli, arrays, every);
    for ([[maybe_unused]] auto iteration : state) {
        net.set_weights(initial);
        if (trainer.train(updates) == popout::TrainingOutcome::diverged) {
            state.SkipWithError("the training diverged");
        }
    }
    count_items(state, updates);
}

template <class Network, popout::UpdateEvery every = popout::UpdateEvery::pass>
void training(benchmark::State& state) {
    const Stimuli stimuli = stimuli_for(state);
    train<Network>(state, stimuli, within_set_arrays(stimuli), every);
}

void training_on_experiment_arrays(benchmark::State& state) {
    const Stimuli stimuli = stimuli_for(state);
    popout::Random random(1);
    train<Net>(state, stimuli, experiment_arrays(stimuli, random));
}

/// The same network in ordinary loops, which the compiler is free to vectorise.
class PlainNet {
public:
    using Code = std::array<float, 10>;
    using Drive = std::array<float, 20>;

    explicit PlainNet(const Net& net) {
        for (const auto& matrix : net.weights().layout().matrices()) {
            const auto values = net.weights().matrix(matrix.name);
            matrices_.emplace_back(values.begin(), values.end());
        }
    }

    [[nodiscard]] Code encode(const std::vector<float>& x) const {
        return squash(layer<10>(squash(layer<15>(x, w1, b1)), w2, b2));
    }
    [[nodiscard]] Drive as_sample(const Code& code) const { return layer<20>(code, wm, bc); }
    [[nodiscard]] Drive as_candidate(const Code& code) const { return layer<20>(code, wd, none); }

    [[nodiscard]] float match(const Drive& sample, Drive candidate) const {
        for (std::size_t j = 0; j < sample.size(); ++j) candidate[j] += sample[j];
        const auto response = layer<2>(squash(candidate), wo, bo);
        return 1 / (1 + std::exp(response[1] - response[0]));
    }

private:
    enum Name : std::uint8_t { w1, b1, w2, b2, wm, wd, bc, wo, bo, none };

    template <std::size_t Units, class Inputs>
    [[nodiscard]] std::array<float, Units> layer(const Inputs& x, Name weights, Name bias) const {
        std::array<float, Units> sums{};
        for (std::size_t j = 0; j < Units && bias != none; ++j) sums[j] = matrices_[bias][j];
        const float* w = matrices_[weights].data();
        for (std::size_t i = 0; i < x.size(); ++i) {
            for (std::size_t j = 0; j < Units; ++j) sums[j] += x[i] * w[i * Units + j];
        }
        return sums;
    }

    template <std::size_t Units>
    static std::array<float, Units> squash(std::array<float, Units> values) {
        for (float& value : values) value = 1 / (1 + std::exp(-value));
        return values;
    }

    std::vector<std::vector<float>> matrices_;
};

struct Inference {
    explicit Inference(const benchmark::State& state)
        : stimuli(stimuli_for(state)), net({.inputs = stimuli.width()}) {}

    Stimuli stimuli;
    Net net;
    PlainNet plain{net};
    popout::Lesson lesson{stimuli, within_set_arrays(stimuli)};
};

/// Items are candidates, presented one at a time against one sample.
template <bool plain>
void comparator_events(benchmark::State& state) {
    Inference task(state);
    task.net.present_sample(task.stimuli[0].features);
    const auto sample = task.plain.as_sample(task.plain.encode(task.stimuli[0].features));
    for ([[maybe_unused]] auto iteration : state) {
        for (std::size_t i = 0; i < task.stimuli.size(); ++i) {
            const auto& x = task.stimuli[i].features;
            benchmark::DoNotOptimize(
                plain ? task.plain.match(sample, task.plain.as_candidate(task.plain.encode(x)))
                      : task.net.present_candidate(x));
        }
    }
    count_items(state, task.stimuli.size());
}

/// Items are pairs: the 256 of a pass, with each pattern encoded once.
void comparator_pairs(benchmark::State& state) {
    const Inference task(state);
    popout::ComparatorEvaluation evaluation(task.net, task.lesson);
    for ([[maybe_unused]] auto iteration : state) {
        evaluation.run(task.net, task.lesson);
        benchmark::DoNotOptimize(evaluation.match()[0]);
    }
    count_items(state, task.lesson.pairs().size());
}

void comparator_pairs_plain(benchmark::State& state) {
    const Inference task(state);
    std::vector<PlainNet::Drive> samples(task.stimuli.size());
    std::vector<PlainNet::Drive> candidates(task.stimuli.size());
    for ([[maybe_unused]] auto iteration : state) {
        for (std::size_t i = 0; i < task.stimuli.size(); ++i) {
            const auto code = task.plain.encode(task.stimuli[i].features);
            samples[i] = task.plain.as_sample(code);
            candidates[i] = task.plain.as_candidate(code);
        }
        for (const auto [sample, candidate] : task.lesson.pairs()) {
            benchmark::DoNotOptimize(task.plain.match(samples[sample], candidates[candidate]));
        }
    }
    count_items(state, task.lesson.pairs().size());
}

using ExactNet = popout::GatedComparatorNet<popout::HiddenLayers, popout::ExactGradient>;
using FinalNet = popout::GatedComparatorNet<popout::HiddenLayers, popout::LensGradient,
                                            popout::FinalResponseFeedback>;

void both_widths(benchmark::internal::Benchmark* benchmark) { benchmark->Arg(20)->Arg(270); }

BENCHMARK(training<Net>)->Name("training")->Apply(both_widths);
BENCHMARK(training<ExactNet>)->Name("comparator_exact_updates")->Arg(20);
BENCHMARK(training<FinalNet>)->Name("comparator_final_response_updates")->Arg(20);
BENCHMARK(training<Net, popout::UpdateEvery::trial>)->Name("comparator_trial_updates")->Arg(20);
BENCHMARK(training_on_experiment_arrays)->Name("comparator_experiment_updates")->Arg(20);
BENCHMARK(comparator_events<false>)->Name("comparator_events")->Apply(both_widths);
BENCHMARK(comparator_events<true>)->Name("comparator_events_plain")->Apply(both_widths);
BENCHMARK(comparator_pairs)->Apply(both_widths);
BENCHMARK(comparator_pairs_plain)->Apply(both_widths);

}  // namespace
}  // namespace bench
