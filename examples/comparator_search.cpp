// All five components in one observer. A trained encoder is the FeatureFrontEnd; BetaStatistics and
// the SwitchingUpdater learn which of its units mark the target; the SaliencyRanker orders the
// array; and the GatedComparatorNet inspects the items in that order until one matches.
#include <cstddef>
#include <cstdio>

#include <popout/comparator.hpp>
#include <popout/observer.hpp>

int main() {
    using namespace popout;
    Random random(1);
    const Stimuli stimuli = StimulusGenerator{}(random);
    GatedComparatorNet net;
    if (ComparatorTrainer(net, stimuli).train(12'000) == TrainingOutcome::diverged) return 1;

    struct Tally {
        double trials = 0, correct = 0, rt = 0;
    } present, absent;

    // A block of trials for each sample, on the human experiment's arrays of 3 to 5 items.
    const auto arrays = experiment_arrays(stimuli, random);
    for (std::size_t sample = 0; sample < stimuli.size(); ++sample) {
        Observer observer(encoder_front_end(net, stimuli),
                          ComparatorResponse(net, stimuli, sample));
        observer.seed(1, sample);
        for (const SearchArray& array : arrays) {
            if (array.sample != sample) continue;
            Display display;
            for (const std::size_t stimulus : array.candidates) {
                display.add({.identity = stimulus}, {static_cast<double>(display.size()), 0},
                            stimulus == sample ? Role::target : Role::distractor);
            }
            const Outcome outcome = observer.observe(display);
            Tally& tally = outcome.present ? present : absent;
            tally.trials += 1;
            tally.correct += outcome.correct() ? 1 : 0;
            tally.rt += outcome.rt;
        }
    }
    for (const Tally* tally : {&present, &absent}) {
        std::printf("%s: %.0f%% correct, %.0f ms\n", tally == &present ? "present" : "absent",
                    100 * tally->correct / tally->trials, tally->rt / tally->trials);
    }
}
