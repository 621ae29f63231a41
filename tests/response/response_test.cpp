// The response policies, on saliencies that the tests choose.
#include "popout/response/competitive_response.hpp"
#include "popout/response/rank_response.hpp"
#include "popout/response/threshold_response.hpp"
#include "support/checks.hpp"
#include "support/inputs.hpp"

namespace response_test {

using namespace popout;
using namespace support;

/// The first item is the target, if there is one.
template <class Policy>
Response respond(const Policy& policy, const std::vector<float>& values, bool present,
                 ResponseState& state) {
    const Saliency<float> saliency(values);
    const auto targets = std::span(first_item).first(present ? 1 : 0);
    return policy.respond(Search<float>{saliency, targets, present ? saliency.rank(0) : 0}, state);
}

TEST_CASE("the rank response takes 25 ms an item") {
    ResponseState state;
    const Response found = respond(RankResponse{}, {2, 3, 2, 1}, true, state);
    CHECK(found.answer);
    CHECK(found.rt == 400 + 25 * 2.5);
    const Response exhausted = respond(RankResponse{}, {2, 3, 2, 1}, false, state);
    CHECK_FALSE(exhausted.answer);
    CHECK(exhausted.rt == 400 + 25 * 4);
}

TEST_CASE("a search stops at the threshold, which rises after a rejection and falls after a miss") {
    const ThresholdResponse policy{
        .item_time = 50, .item_sd = 0, .base_time = 400, .miss_steps = 14};
    const auto trial = [&](double threshold, bool present) {
        ResponseState state{.started = true, .threshold = threshold, .spread = 1};
        const Response response = respond(policy, {1, 3, 3, 1.25, 0}, present, state);
        return std::tuple(response.answer, response.rt, state.threshold - threshold);
    };
    CHECK(trial(0.5, true) == std::tuple(true, 600.0, 0.0));
    const auto [rejected, rejection_rt, rise] = trial(2, false);
    const auto [missed, miss_rt, fall] = trial(2, true);
    CHECK_FALSE((rejected || missed));
    CHECK(rejection_rt == 500);
    CHECK(miss_rt == 500);
    CHECK(rise > 0);
    CHECK(fall == within(1e-9, -14 * rise));
}

TEST_CASE("the staircase settles where its rises and falls balance") {
    const ThresholdResponse policy{.miss_steps = 14, .guess_rate = 0};
    CHECK(policy.settled_miss_rate(0.5) == within(1e-12, 1.0 / 14));
    for (const double prevalence : {0.1, 0.5, 0.8}) {
        Random random(1);
        ResponseState state;
        std::vector<float> values(8);
        double present = 0;
        double misses = 0;
        for (int trial = 0; trial < 40'000; ++trial) {
            const bool shown = random.chance(prevalence);
            for (float& value : values) value = static_cast<float>(500 + 30 * random.normal());
            const bool answer = respond(policy, values, shown, state).answer;
            REQUIRE((shown || !answer));
            present += shown ? 1 : 0;
            misses += shown && !answer ? 1 : 0;
        }
        const double settled = policy.settled_miss_rate(prevalence);
        CHECK(misses / present == within(0.08 * settled, settled));
    }
}

TEST_CASE("a long search ends in a guess at the stated rate") {
    const ThresholdResponse policy{
        .step = 0, .patience = 4, .guess_rate = 0.1, .guess_present = 0.25};
    ResponseState state{.started = true, .threshold = -1};
    double guesses = 0;
    double false_alarms = 0;
    for (int trial = 0; trial < 20'000; ++trial) {
        const Response response = respond(policy, std::vector(10, 0.0F), false, state);
        REQUIRE(response.inspected >= 4);
        guesses += response.inspected < 10 ? 1 : 0;
        false_alarms += response.answer ? 1 : 0;
    }
    CHECK(guesses == binomial(20'000, 1 - std::pow(0.9, 6)));
    CHECK(false_alarms == binomial(guesses, 0.25));
}

TEST_CASE("the competition selects in proportion to the weights") {
    CompetitiveResponse policy{.target_weight = 2, .quit_gain = 3};
    policy.timing.motor_error = 0;
    ResponseState state;
    double at_once = 0;
    double misses = 0;
    for (int trial = 0; trial < 20'000; ++trial) {
        const Response response = respond(policy, {0, 0, 0}, true, state);
        at_once += response.answer && response.inspected == 1 ? 1 : 0;
        misses += response.answer ? 0 : 1;
    }
    // The weights of target, distractors and quit unit go 2:2:0, 2:1:3, 2:0:6.
    CHECK(at_once == binomial(20'000, 0.5));
    CHECK(misses == binomial(20'000, 0.5 * (3.0 / 6 + 1.0 / 6 * 6.0 / 8)));
}

}  // namespace response_test
