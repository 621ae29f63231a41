// The network, event by event and a lesson at a time.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include <doctest/doctest.h>

#include "comparator/oracle.hpp"

using namespace popout;
using namespace comparator_test;
using Net = GatedComparatorNet<>;

namespace {

/// Every pair of the case, by all three routes.
void check_against_oracle(Net& net, const RandomCase& task, double tolerance) {
    const Oracle oracle(net.weights());
    const Lesson lesson(task.stimuli, task.arrays);
    const ComparatorEvaluation evaluation(net, lesson);
    Values expected;
    Values by_event;
    for (const auto [sample, candidate] : lesson.pairs()) {
        const auto& held = task.stimuli[lesson.patterns()[sample]].features;
        const auto& seen = task.stimuli[lesson.patterns()[candidate]].features;
        expected.push_back(oracle.match(oracle.encode(held), oracle.encode(seen)));
        net.present_sample(held);
        by_event.push_back(net.present_candidate(seen));
    }
    CHECK(largest_gap(by_event, expected) < tolerance);
    CHECK(largest_gap(evaluation.match(), expected) < tolerance);
}

}  // namespace

TEST_CASE("comparator: events and whole lessons both follow the equations, at any shape") {
    for (std::uint64_t seed = 0; seed < 45; ++seed) {
        CAPTURE(seed);
        RandomCase task(seed, 70);
        auto net = task.network<Net>();
        check_against_oracle(net, task, 3e-6);
    }
}

TEST_CASE("comparator: huge drives that cancel are as exact as small ones") {
    RandomCase task(2, 20);
    auto net = task.network<Net>();
    ComparatorWeights weights = net.weights();
    weights.set("Wm", 0, 0, 400);
    weights.set("Wd", 0, 0, -400);
    weights.set("b2", 0, 0, 3);
    net.set_weights(weights);
    check_against_oracle(net, task, 5e-5);
}

TEST_CASE("comparator: the gates route the sample to memory and candidates past it") {
    const Stimuli stimuli = papers_stimuli();
    Net net;
    const Oracle oracle(net.weights());
    const Values zeros(10);
    const GatedPaths& paths = net.paths();
    for (const std::size_t sample : {0U, 9U}) {
        net.present_sample(stimuli[sample].features);
        const Values held(net.code().begin(), net.code().end());
        CHECK(largest_gap(held, oracle.encode(stimuli[sample].features)) < 1e-6);
        CHECK(net.hidden(0).size() == 15);
        CHECK(paths.gates() == Gates{1, 0, 0, 0});
        CHECK(largest_gap(paths.memory_input(), held) == 0);
        CHECK(largest_gap(paths.memory_buffer(), held) == 0);
        CHECK(largest_gap(paths.memory_context(), held) == 0);
        CHECK(largest_gap(paths.memory_output(), zeros) == 0);
        CHECK(largest_gap(paths.direct_output(), zeros) == 0);
        CHECK(largest_gap(net.comparison(), oracle.compare(zeros, zeros)) < 1e-6);

        for (std::size_t candidate = 0; candidate < stimuli.size(); ++candidate) {
            const float match = net.present_candidate(stimuli[candidate].features);
            const Values seen = oracle.encode(stimuli[candidate].features);
            CHECK(paths.gates() == Gates{0, 1, 1, 1});
            CHECK(largest_gap(net.input(), stimuli[candidate].features) == 0);
            CHECK(largest_gap(paths.memory_input(), zeros) == 0);
            CHECK(largest_gap(paths.memory_output(), held) == 0);
            CHECK(largest_gap(paths.direct_output(), net.hidden(1)) == 0);
            CHECK(largest_gap(net.comparison(), oracle.compare(held, seen)) < 1e-6);
            CHECK(net.response() == std::array{match, 1 - match});
        }
    }
}

TEST_CASE("comparator: a pattern may be a vector of any numbers or an xtensor expression") {
    Net net({.inputs = 3});
    net.present_sample(std::vector<float>{1, 0, 1});
    const float match = net.present_candidate(std::vector<float>{0, 1, 1});
    const xt::xtensor<double, 1> inverse{1, 0, 0};
    CHECK(net.present_candidate(std::array{0, 1, 1}) == match);
    CHECK(net.present_candidate(1.0 - inverse) == match);
}

TEST_CASE("comparator: initial weights have the paper's spreads") {
    const Net net({.inputs = 100, .encoder = {80, 60}, .comparison_units = 900});
    const Oracle oracle(net.weights());
    for (const auto& [name, values] : oracle.matrices) {
        if (values.size() < 500) continue;
        CAPTURE(name);
        double squares = 0;
        for (const double value : values) squares += value * value;
        const double spread = std::sqrt(squares / static_cast<double>(values.size()));
        const double expected = name == "Wm" || name == "Wd" || name == "bc" ? 0.1 : 0.5;
        CHECK(std::abs(spread / expected - 1) < 0.08);
    }
}

TEST_CASE("comparator: a bad event is refused, and changes nothing") {
    const Stimuli stimuli = papers_stimuli();
    Net net;
    CHECK_REFUSED(net.present_candidate(stimuli[0].features), "before any sample");
    CHECK_REFUSED(net.match(), "before the first sample");
    net.present_sample(stimuli[0].features);
    const float match = net.present_candidate(stimuli[1].features);

    CHECK_REFUSED(net.present_sample(std::vector<float>(19)),
                  "19 features, but the network has 20");
    for (const std::size_t place : {0U, 19U}) {
        for (const float value : {NAN, INFINITY, -2e6F}) {
            std::vector<float> bad(20);
            bad[place] = value;
            CHECK_REFUSED(net.present_sample(bad), text("feature ", place + 1));
            CHECK_REFUSED(net.present_candidate(bad), text("feature ", place + 1));
        }
    }
    CHECK_REFUSED(net.hidden(2), "no hidden layer 2");
    CHECK_REFUSED(net.set_weights(Net({.inputs = 21}).weights()), "21-15-10-20");
    CHECK(net.match() == match);
    CHECK(net.present_candidate(stimuli[1].features) == match);
}

TEST_CASE("comparator: shapes that cannot work are refused") {
    CHECK_REFUSED(Net({.inputs = 0}), "number of inputs");
    CHECK_REFUSED(Net({.encoder = {15, 0}}), "hidden layer's size");
    CHECK_REFUSED(Net({.inputs = 100'000, .encoder = {10'000}}), "more than");
    Net direct({.inputs = 2, .encoder = HiddenLayers::none()});
    CHECK_REFUSED(direct.present_sample(std::array{0, 2}), "to pass the gates");
}
