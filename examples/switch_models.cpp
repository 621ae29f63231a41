// Two models meet the same displays. Changing the model is changing a template argument.
//     g++ -std=c++20 -O2 -march=native -Iinclude examples/switch_models.cpp -o switch_models
#include <cstdio>

#include <popout/experiment/simulate.hpp>
#include <popout/response/learned_response.hpp>
#include <popout/response/threshold_response.hpp>
#include <popout/saliency/guided_search2.hpp>

int main() {
    using namespace popout;
    const Condition conjunction{
        .target = {.orientation = 0, .colour = red},
        .distractors = {{.item = {.orientation = 0, .colour = green}},
                        {.item = {.orientation = 90, .colour = red}}},
    };

    const Design design{.conditions = {conjunction},
                        .set_sizes = {3, 6, 12, 18},
                        .prevalence = 0.5,
                        .mix_set_sizes = true};
    const auto report = [&](const char* name, const auto& model) {
        const Summary summary = simulate(model, design, {.observers = 32});
        std::printf("%s: %.1f ms/item present, %.1f absent; %.1f%% misses among 18\n", name,
                    summary.slope(0, true).mean, summary.slope(0, false).mean,
                    100 * summary.error_rate({.set_size = 18, .present = true}).mean);
    };
    report("Guided Search 2.0", Observer<GuidedSearch2, ThresholdResponse>());
    report("learned competition", Observer<LearnedResponse>());
}
