// Trains the gated comparator, and then shows it one trial, event by event.
//     g++ -std=c++20 -O2 -march=native -Iinclude examples/comparator.cpp -o comparator
#include <cstddef>
#include <cstdio>

#include <popout/comparator.hpp>

int main() {
    using namespace popout;
    Random random(1);
    const Stimuli stimuli = StimulusGenerator{}(random);
    GatedComparatorNet net;
    ComparatorTrainer trainer(net, stimuli);
    if (trainer.train(4000) == TrainingOutcome::diverged) return 1;

    net.present_sample(stimuli[0].features);
    for (const std::size_t candidate : stimuli.sets()[0]) {
        const float match = net.present_candidate(stimuli[candidate].features);
        std::printf("sample %s, candidate %s: match %.2f\n", stimuli[0].id.c_str(),
                    stimuli[candidate].id.c_str(), match);
    }
}
