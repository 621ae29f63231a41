// A trained encoder as an observer's front end.
#pragma once

#include <algorithm>
#include <cstddef>

#include "popout/comparator/stimuli.hpp"
#include "popout/detail/xtensor.hpp"
#include "popout/features/front_end.hpp"
#include "popout/features/table_tuning.hpp"

namespace popout::inline POPOUT_ISA {

/// The channels are the units of the network's code. An item's `identity` is its index among the
/// stimuli. Later training of the network does not change the tuning.
template <class Net>
TableTuning encoder_tuning(Net net, const Stimuli& stimuli) {
    const std::size_t channels = net.weights().layout().layers().back().inputs;
    auto codes = xt::xtensor<float, 2>::from_shape({stimuli.size(), channels});
    for (std::size_t i = 0; i < stimuli.size(); ++i) {
        net.present_sample(stimuli[i].features);
        std::copy_n(net.code().begin(), channels, &codes(i, 0));
    }
    return TableTuning(codes);
}

/// The codes as they are, with no contrast between neighbours.
template <class Net>
FeatureFrontEnd<TableTuning, NoContrast> encoder_front_end(const Net& net, const Stimuli& stimuli) {
    return FeatureFrontEnd<TableTuning, NoContrast>(encoder_tuning(net, stimuli));
}

}  // namespace popout::inline POPOUT_ISA
