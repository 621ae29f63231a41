// Recovers λ from a simulated person's trials, with an optimiser of your own.
//     g++ -std=c++20 -O2 -march=native -Iinclude examples/fit.cpp -o fit
#include <array>
#include <cstddef>
#include <cstdio>
#include <vector>

#include <popout/experiment/objective.hpp>
#include <popout/response/learned_response.hpp>

int main() {
    using namespace popout;
    // Priming of pop-out: the target's and the distractors' colours swap at random.
    std::vector<Session> sessions(1);
    sessions[0].conditions = {
        {.target = {.colour = red}, .distractors = {{.item = {.colour = green}}}},
        {.target = {.colour = green}, .distractors = {{.item = {.colour = red}}}},
    };
    Random random(1);
    std::size_t condition = 0;
    for (int trial = 0; trial < 4000; ++trial) {
        if (random.chance(0.2)) condition = 1 - condition;
        sessions[0].trials.push_back({.condition = condition, .set_size = 12});
    }

    // A simulated person fills in each trial's rt and correct.
    const Observer<LearnedResponse> model;
    const std::vector<Session> person =
        Objective(model, sessions, {{"lambda"}}, {.seed = 2}).simulate(std::array{0.6});

    Objective objective(model, person, {{"lambda"}});
    const auto misfit = [&](double lambda) { return objective(std::array{lambda}); };
    Range range = objective.parameters()[0].range;
    while (range.high - range.low > 0.005) {
        const double third = (range.high - range.low) / 3;
        if (misfit(range.low + third) < misfit(range.high - third)) {
            range.high -= third;
        } else {
            range.low += third;
        }
    }
    std::printf("lambda is 0.6, and is fitted as %.2f\n", (range.low + range.high) / 2);
}
