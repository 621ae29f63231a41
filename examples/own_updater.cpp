// An update rule of your own, in place of equation 5.
//     g++ -std=c++20 -O2 -march=native -Iinclude examples/own_updater.cpp -o own_updater
#include <cstdio>

#include <popout/experiment/parameters.hpp>
#include <popout/experiment/simulate.hpp>

using namespace popout;

/// Remembers the latest trial and nothing before it.
struct LatestTrial {
    double weight = 1;

    void parameters(auto&& visit) { visit("weight", weight, between(0, 100)); }

    [[nodiscard]] Beta<> update(Beta<> /*belief*/, Beta<> prior, Evidence<> evidence) const {
        return {prior.alpha + weight * evidence.on, prior.beta + weight * evidence.off};
    }
};
static_assert(UpdatePolicy<LatestTrial>);

int main() {
    const Condition tilted{.target = {.orientation = 0},
                           .distractors = {{.item = {.orientation = 30}}}};
    for (const double weight : {0.0, 1.0, 10.0}) {
        const auto model = with_values(Observer<LatestTrial>(), {{"weight", weight}});
        const Estimate slope = simulate(model, {.conditions = {tilted}}).slope();
        std::printf("weight %g: %.1f ms/item\n", weight, slope.mean);
    }
}
