// Prints what one seed gives, for builds with different compilers and instruction sets to compare.
// Each line is a name, a value and the relative difference that is allowed.
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <string>

#include <popout/popout.hpp>

#ifndef PROBE
#define PROBE main
#endif

namespace {

using namespace popout;

Design design() {
    const Condition conjunction{.target = {.orientation = 0, .colour = red},
                                .distractors = {{.item = {.orientation = 0, .colour = green}},
                                                {.item = {.orientation = 90, .colour = red}}}};
    const Condition varied{.target = {.orientation = 20},
                           .distractors = {{.variation = {.orientation = 10}}}};
    return {.conditions = {conjunction, varied}, .set_sizes = {7, 31}, .prevalence = 0.5};
}

template <class AnyObserver>
void report(const char* name, const AnyObserver& model) {
    std::uint64_t places = 0;
    double orientations = 0;
    double saliency = 0;
    double rt = 0;
    const auto visit = [&](const SimulatedTrial& trial, const AnyObserver& observer) {
        for (std::size_t item = 0; item < trial.display.size(); ++item) {
            places = (places * 67 + trial.display.cells()[item]) % 999'999'999'989;
            orientations += std::abs(trial.display.item(item).orientation);
            saliency += std::abs(static_cast<double>(observer.saliency()[item]));
        }
        rt += trial.outcome.rt;
    };
    simulate(model, design(), {.observers = 4, .seed = 7, .threads = 1}, visit);
    std::printf("%s/places %.17g 0\n", name, static_cast<double>(places));
    std::printf("%s/orientations %.17g 1e-12\n", name, orientations);
    std::printf("%s/saliency %.17g 1e-5\n", name, saliency);
    std::printf("%s/rt %.17g 1e-3\n", name, rt);
}

}  // namespace

int PROBE() {
    std::printf("# %s\n", std::string(instruction_set()).c_str());
    report("paper", Observer());
    report("learned", Observer(LearnedResponse{}));
    report("guided", Observer(GuidedSearch2{}, ThresholdResponse{}));
    return 0;
}
