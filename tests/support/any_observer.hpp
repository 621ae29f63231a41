// Every combination of the shipped policies, as values of one type.
#pragma once

#include <variant>
#include <vector>

#include "popout/popout.hpp"

namespace support {

using AnyGains = std::variant<popout::ExpectedGains, popout::PlugInGains, popout::GuidedSearch2,
                              popout::NavalpakkamItti, popout::BaldwinMozer>;
using AnyUpdater = std::variant<popout::SwitchingUpdater, popout::CumulativeUpdater,
                                popout::MaximumLikelihoodUpdater, popout::ClosestBetaUpdater>;
using AnyLocations = std::variant<popout::UniformLocations, popout::LearnedLocations>;
using AnyResponse = std::variant<popout::RankResponse, popout::ThresholdResponse,
                                 popout::CompetitiveResponse, popout::LearnedResponse>;
using AnyObserver = popout::Observer<AnyGains, AnyUpdater, AnyLocations, AnyResponse>;

template <class... Policies>
std::vector<std::variant<Policies...>> alternatives(const std::variant<Policies...>& /*any*/) {
    return {Policies{}...};
}

inline std::vector<AnyObserver> every_observer() {
    std::vector<AnyObserver> all;
    for (const AnyGains& gains : alternatives(AnyGains{})) {
        for (const AnyUpdater& updater : alternatives(AnyUpdater{})) {
            for (const AnyLocations& locations : alternatives(AnyLocations{})) {
                for (const AnyResponse& response : alternatives(AnyResponse{})) {
                    all.emplace_back(gains, updater, locations, response);
                }
            }
        }
    }
    return all;
}

/// Displays of a condition at several set sizes; every third has no target.
inline std::vector<popout::Display> displays_of(const popout::Condition& condition,
                                                std::size_t count, popout::Random random) {
    popout::DisplayGenerator generator;
    std::vector<popout::Display> displays;
    for (std::size_t i = 0; i < count; ++i) {
        displays.push_back(generator.draw(condition, 3 + random.below(20), i % 3 != 2, random));
    }
    return displays;
}

}  // namespace support
