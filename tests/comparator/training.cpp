// The trainer and each of its policies.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

#include <doctest/doctest.h>

#include "comparator/oracle.hpp"

using namespace popout;
using namespace comparator_test;

namespace {

using Net = GatedComparatorNet<>;
using ExactNet = GatedComparatorNet<HiddenLayers, ExactGradient>;
using FinalNet = GatedComparatorNet<HiddenLayers, LensGradient, FinalResponseFeedback>;
using ExactFinalNet = GatedComparatorNet<HiddenLayers, ExactGradient, FinalResponseFeedback>;
using PlainNet = GatedComparatorNet<HiddenLayers, LensGradient, ComparisonFeedback, PlainMomentum>;

/// The loss at nudged weights. The LENS rule is the gradient of a loss in which the sample's code
/// stays put, but for following the candidate's.
template <class Network>
double nudged_loss(const Oracle& start, const Oracle& nudged, const RandomCase& task) {
    using Settings = typename Network::Settings;
    std::vector<Values> before;
    std::vector<Values> after;
    for (std::size_t i = 0; i < task.stimuli.size(); ++i) {
        before.push_back(start.encode(task.stimuli[i].features));
        after.push_back(nudged.encode(task.stimuli[i].features));
    }
    const auto codes = [&](std::size_t sample, std::size_t candidate) {
        Values held = after[sample];
        if (std::is_same_v<decltype(Settings::gradient), LensGradient>) {
            for (std::size_t i = 0; i < held.size(); ++i) {
                held[i] = before[sample][i] + after[candidate][i] - before[candidate][i];
            }
        }
        return std::pair(held, after[candidate]);
    };
    return nudged.loss(task.arrays,
                       std::is_same_v<decltype(Settings::feedback), FinalResponseFeedback>, codes);
}

double length(std::span<const float> values) {
    double squares = 0;
    for (const double value : values) squares += value * value;
    return std::sqrt(squares);
}

/// A researcher's own policies: no library edits.
struct RampLayer {
    using Batch = xsimd::batch<float>;
    static std::vector<std::size_t> sizes() { return {7}; }
    static Batch activate(Batch x) { return xsimd::clip(x, Batch(0.0F), Batch(1.0F)); }
    static Batch slope(Batch y) {
        return xsimd::select(y * (1.0F - y) > Batch(0.0F), Batch(1.0F), Batch(0.0F));
    }
};

struct BrokenFeedback {
    static void errors(const Lesson& /*lesson*/, std::span<const float> /*match*/,
                       std::span<float> out) {
        std::fill(out.begin(), out.end(), NAN);
    }
};

static_assert(EncoderPolicy<HiddenLayers> && EncoderPolicy<RampLayer> &&
              !EncoderPolicy<LensGradient>);
static_assert(GradientPolicy<LensGradient> && GradientPolicy<ExactGradient> &&
              !GradientPolicy<int>);
static_assert(FeedbackPolicy<ComparisonFeedback> && FeedbackPolicy<FinalResponseFeedback> &&
              !FeedbackPolicy<int>);
static_assert(OptimiserPolicy<DougsMomentum> && OptimiserPolicy<PlainMomentum> &&
              !OptimiserPolicy<int>);

}  // namespace

TEST_CASE_TEMPLATE("comparator: the gradient matches finite differences", Network, Net, ExactNet,
                   FinalNet, ExactFinalNet) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        RandomCase task(seed, seed < 6 ? 8 : 40);
        auto net = task.network<Network>();
        const ComparatorWeights gradient =
            ComparatorTrainer(net, task.stimuli, task.arrays).gradient();
        const double scale = length(gradient.values());
        const Oracle start(net.weights());
        double squares = 0;
        for (const auto& [name, values] : start.matrices) {
            // Along a random direction, so that every weight of the matrix counts.
            constexpr double step = 1e-6;
            Oracle up = start;
            Oracle down = start;
            double expected = 0;
            const auto slopes = gradient.matrix(name);
            for (std::size_t i = 0; i < values.size(); ++i) {
                const double direction = task.random.normal();
                up.matrices[name][i] += step * direction;
                down.matrices[name][i] -= step * direction;
                expected += direction * slopes.data()[i];
                squares += slopes.data()[i] * slopes.data()[i];
            }
            const double measured =
                (nudged_loss<Network>(start, up, task) - nudged_loss<Network>(start, down, task)) /
                (2 * step);
            CHECK_MESSAGE(std::abs(measured - expected) < 2e-5 * scale, name, " at seed ", seed);
        }
        CHECK_MESSAGE(std::sqrt(squares) == doctest::Approx(scale), "the padding has a gradient");
    }
}

TEST_CASE_TEMPLATE("comparator: each optimiser takes the step of its equation", Network, Net,
                   PlainNet) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        RandomCase task(seed, 30);
        // Light trials give a gradient shorter than 1, which Doug's momentum leaves alone.
        for (auto& array : task.arrays) array.weight *= seed < 6 ? 1 : 1e-4;
        auto net = task.network<Network>();
        ComparatorTrainer trainer(net, task.stimuli, task.arrays);
        Values weights(net.weights().values().begin(), net.weights().values().end());
        Values velocity(weights.size());
        for (int update = 0; update < 4; ++update) {
            const ComparatorWeights gradient = trainer.gradient();
            const double divisor =
                std::is_same_v<Network, Net> ? std::max(1.0, length(gradient.values())) : 1;
            for (std::size_t i = 0; i < weights.size(); ++i) {
                velocity[i] = 0.9 * velocity[i] - 0.01 * gradient.values()[i] / divisor;
                weights[i] += velocity[i];
            }
            REQUIRE(trainer.train(1) == TrainingOutcome::finished);
            CHECK(largest_gap(net.weights().values(), weights) < 1e-5);
        }
    }
}

TEST_CASE_TEMPLATE("comparator: a pass's gradient is the sum of its trials'", Network, Net,
                   ExactFinalNet) {
    RandomCase task(20, 20);
    auto net = task.network<Network>();
    const ComparatorWeights whole = ComparatorTrainer(net, task.stimuli, task.arrays).gradient();
    Values sum(whole.values().size());
    for (const SearchArray& array : task.arrays) {
        const auto one = ComparatorTrainer(net, task.stimuli, std::span(&array, 1)).gradient();
        for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += one.values()[i];
    }
    CHECK(largest_gap(whole.values(), sum) < 1e-5 * length(whole.values()));
}

TEST_CASE("comparator: one trial at a time, trials are drawn by their weight") {
    const Stimuli stimuli = papers_stimuli();
    const std::vector<SearchArray> arrays{{0, {0}, 3}, {0, {1}, 1}};
    GatedComparatorNet<HiddenLayers, LensGradient, ComparisonFeedback, PlainMomentum> net(
        {.optimiser = PlainMomentum(1e-4F, 0)});
    ComparatorTrainer trainer(net, stimuli, arrays, UpdateEvery::trial);
    double targets = 0;
    for (int update = 0; update < 2000; ++update) {
        REQUIRE(trainer.train(1) == TrainingOutcome::finished);
        // Only a target pushes the match unit's bias up.
        targets +=
            net.weights().velocity()[net.weights().layout().matrix("bo").at(0, 0)] > 0 ? 1 : 0;
    }
    CHECK(std::abs(targets / 2000 - 0.75) < 0.03);
}

TEST_CASE("comparator: a resumed training equals an uninterrupted one") {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        RandomCase task(seed, 30);
        const UpdateEvery every = seed < 6 ? UpdateEvery::pass : UpdateEvery::trial;
        auto whole = task.network<Net>();
        Net first = whole;
        Net second = whole;
        const std::size_t stop = task.random.below(100);
        const auto train = [&](Net& net, std::size_t updates) {
            REQUIRE(ComparatorTrainer(net, task.stimuli, task.arrays, every).train(updates) ==
                    TrainingOutcome::finished);
        };
        train(whole, 100);
        train(first, stop);
        load_weights(second, save_weights(first.weights()));
        train(second, 100 - stop);
        CHECK(second.weights() == whole.weights());
        CHECK(second.weights().updates() == 100);
    }
}

TEST_CASE("comparator: a training that diverges says so") {
    const Stimuli stimuli = papers_stimuli();
    PlainNet reckless({.optimiser = PlainMomentum(1e5F)});
    CHECK(ComparatorTrainer(reckless, stimuli).train(1000) == TrainingOutcome::diverged);
    CHECK(reckless.weights().updates() < 1000);

    GatedComparatorNet<HiddenLayers, LensGradient, BrokenFeedback> broken;
    const ComparatorWeights before = broken.weights();
    CHECK(ComparatorTrainer(broken, stimuli).train(10) == TrainingOutcome::diverged);
    CHECK(broken.weights() == before);
    CHECK_REFUSED(DougsMomentum(0), "learning rate");
    CHECK_REFUSED(PlainMomentum(0.1F, 2), "momentum");
}

TEST_CASE("comparator: a user's own encoder learns") {
    const Stimuli stimuli = papers_stimuli();
    GatedComparatorNet<RampLayer, ExactGradient> net;
    LearningCurves curves(stimuli, within_set_arrays(stimuli));
    REQUIRE(ComparatorTrainer(net, stimuli).train(4000) == TrainingOutcome::finished);
    CHECK(curves.record(net).frequent.accuracy() > 0.7);
}

TEST_CASE("comparator: stimuli of another width are refused before any training") {
    Net net({.inputs = 21});
    CHECK_REFUSED(ComparatorTrainer(net, papers_stimuli()), "20 features, but the network has 21");
}
