// The paper's model searches for a red vertical among green verticals and red horizontals.
//     g++ -std=c++20 -O2 -march=native -Iinclude examples/conjunction.cpp -o conjunction
#include <cstdio>

#include <popout/experiment/simulate.hpp>

int main() {
    using namespace popout;
    const Observer model;
    const Condition conjunction{
        .target = {.orientation = 0, .colour = red},
        .distractors = {{.item = {.orientation = 0, .colour = green}},
                        {.item = {.orientation = 90, .colour = red}}},
    };
    const Estimate slope = simulate(model, {.conditions = {conjunction}}).slope();
    std::printf("%.1f ms/item (95%% CI %.1f to %.1f)\n", slope.mean, slope.low, slope.high);
}
