// The comparator as an observer's front end and response.
#include <cmath>
#include <cstddef>
#include <vector>

#include <doctest/doctest.h>

#include "comparator/oracle.hpp"
#include "popout/observer.hpp"

using namespace popout;
using namespace comparator_test;

static_assert(ResponsePolicy<ComparatorResponse>);

namespace {

struct Trained {
    Trained() { REQUIRE(ComparatorTrainer(net, stimuli).train(3000) == TrainingOutcome::finished); }

    float match(std::size_t sample, std::size_t candidate) {
        net.present_sample(stimuli[sample].features);
        return net.present_candidate(stimuli[candidate].features);
    }

    Stimuli stimuli = papers_stimuli();
    GatedComparatorNet<> net;
};

Display row_of(const std::vector<std::size_t>& identities, std::size_t target) {
    Display display;
    for (const std::size_t identity : identities) {
        display.add({.identity = identity}, {static_cast<double>(display.size()), 0},
                    identity == target ? Role::target : Role::distractor);
    }
    return display;
}

}  // namespace

TEST_CASE_FIXTURE(Trained, "comparator: the encoder's codes are the front end's maps") {
    const auto maps = encoder_front_end(net, stimuli)(row_of({5, 63}, 5));
    const Values code = Oracle(net.weights()).encode(stimuli[63].features);
    REQUIRE(maps.channels() == 10);
    for (std::size_t channel = 0; channel < 10; ++channel) {
        CHECK(std::abs(maps(1, channel) - code[channel]) < 1e-6);
    }
}

TEST_CASE_FIXTURE(Trained,
                  "comparator: items are inspected by falling saliency until one matches") {
    const auto arrays = within_set_arrays(stimuli);
    for (const SearchArray& array : arrays) {
        ComparatorResponse response(net, stimuli, array.sample);
        response.threshold = 0.5;
        Observer observer(encoder_front_end(net, stimuli), response);
        const Outcome outcome = observer.observe(row_of(array.candidates, array.sample));
        double first_match = HUGE_VAL;
        for (std::size_t item = 0; item < 3; ++item) {
            if (match(array.sample, array.candidates[item]) <= 0.5F) continue;
            first_match = std::min(first_match, observer.saliency().rank(item));
        }
        CHECK(outcome.answer == std::isfinite(first_match));
        CHECK(outcome.inspected == std::min(first_match, 3.0));
        CHECK(outcome.rt == 400 + 25 * outcome.inspected);
    }
}

TEST_CASE_FIXTURE(Trained,
                  "comparator: without a threshold, the match unit is the chance of a match") {
    Observer observer(encoder_front_end(net, stimuli), ComparatorResponse(net, stimuli, 0));
    const Display display = row_of({1, 2, 3}, 0);
    double alarms = 0;
    for (int trial = 0; trial < 10'000; ++trial) alarms += observer.observe(display).answer ? 1 : 0;
    const double expected = 1 - (1 - match(0, 1)) * (1 - match(0, 2)) * (1 - match(0, 3));
    CHECK(std::abs(alarms / 10'000 - expected) < 0.02);
}

TEST_CASE_FIXTURE(Trained, "comparator: guidance learns the target's code") {
    double first = 0;
    double last = 0;
    for (std::size_t sample = 0; sample < 64; ++sample) {
        Observer observer(encoder_front_end(net, stimuli),
                          ComparatorResponse(net, stimuli, sample));
        const Display display = row_of(stimuli.sets()[sample / 4], sample);
        first += observer.observe(display).rank / 64;
        for (int trial = 0; trial < 20; ++trial) observer.observe(display);
        last += observer.observe(display).rank / 64;
    }
    CHECK(first == doctest::Approx(2.5));
    CHECK(last < first - 0.1);
}

TEST_CASE_FIXTURE(Trained, "comparator: a search that it cannot judge is refused") {
    CHECK_REFUSED(ComparatorResponse(net, stimuli, 64), "sample's index");
    Observer observer(ComparatorResponse(net, stimuli, 0));
    CHECK_REFUSED(observer.observe(row_of({1, 2}, 1)),
                  "the target is stimulus 1, but the comparator holds stimulus 0");
    CHECK_REFUSED(observer.observe(row_of({0, 64}, 0)), "identity is 64");
    const auto activations = xt::xtensor<float, 2>({2, 8}, 0.5F);
    CHECK_REFUSED(observer.observe(activations, {0}), "needs displays");
}
