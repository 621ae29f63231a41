// A libFuzzer target for the weight format. docs/comparator.md says how to run it.
#include <array>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <tuple>

#include "popout/comparator.hpp"

/// Text is either refused, leaving the network as it was, or gives a network that answers, trains
/// or says that it diverged, and saves and loads exactly.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace popout;
    const auto require = [](bool holds) {
        if (!holds) std::abort();
    };
    static const GatedComparatorNet<> start({.inputs = 2, .encoder = {1}, .comparison_units = 1});
    GatedComparatorNet net = start;
    try {
        load_weights(net, std::string(data, data + size));
    } catch (const std::invalid_argument&) {
        require(net.weights() == start.weights());
        return 0;
    }
    net.present_sample(std::array{0, 1});
    require(unit_interval.contains(net.present_candidate(std::array{1, 1})));

    Random random(1);
    const Stimuli stimuli = StimulusGenerator{.sets = 1, .width = 2, .flip = 0.5}(random);
    std::ignore = ComparatorTrainer(net, stimuli).train(40);
    GatedComparatorNet copy = start;
    load_weights(copy, save_weights(net.weights()));
    require(copy.weights() == net.weights());
    return 0;
}
