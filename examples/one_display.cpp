// Builds one display, shows it to an observer from a loop of your own, and reads what was learned.
//     g++ -std=c++20 -O2 -march=native -Iinclude examples/one_display.cpp -o one_display
#include <cstddef>
#include <cstdio>

#include <popout/observer.hpp>

int main() {
    using namespace popout;
    Display display;
    display.add({.orientation = 0, .colour = red}, {3, 3}, Role::target);
    display.add({.orientation = 0, .colour = green}, {4, 3});
    display.add({.orientation = 0, .colour = green}, {2, 5});
    display.add({.orientation = 90, .colour = red}, {5, 1});

    Observer observer;
    for (int trial = 1; trial <= 3; ++trial) {
        const Outcome outcome = observer.observe(display);
        std::printf("trial %d: rank %g, %g ms; saliency", trial, outcome.rank, outcome.rt);
        for (const float saliency : observer.saliency().values()) std::printf(" %.2f", saliency);
        std::printf("\n");
    }

    const std::size_t green_channel = 6;
    std::printf("green fires at %.2f for targets and %.2f for distractors\n",
                observer.statistics().belief(Role::target, green_channel).mean(),
                observer.statistics().belief(Role::distractor, green_channel).mean());

    // The steps one by one, leaving out respond() and learn(): the observer learns nothing.
    FeatureMaps maps;
    observer.extract(display, maps);
    const Search search = observer.score(maps, display.targets(), &display);
    std::printf("next, the target's saliency would be %.2f\n", search.saliency[0]);
}
