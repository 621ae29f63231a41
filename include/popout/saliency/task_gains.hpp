// The rival models are told the task: they set one gain a channel from examples, once a block.
#pragma once

#include <concepts>
#include <cstddef>
#include <span>
#include <vector>

#include "popout/detail/random.hpp"
#include "popout/features/feature_maps.hpp"
#include "popout/features/tuning.hpp"
#include "popout/saliency/kernel.hpp"

namespace popout::inline POPOUT_ISA {

/// One display of a task: its maps and the ascending indices of its targets.
template <class T>
struct Example {
    FeatureMaps<T> maps;
    std::vector<std::size_t> targets;
};

/// choose_gains() gives one gain a channel from examples of the task. score() then fills in a
/// display's saliency, from the gains padded with zeros like a row of the maps; `spare` is working
/// space. `unit` is a difference in saliency that guides about as well as 1 does under equation 3.
template <class Gains, class T = float>
concept TaskGains = requires(const detail::First<Gains> policy,
                             std::span<const Example<T>> examples, Dimensions dimensions,
                             FeatureMaps<T> maps, const T* gains, Random random, Saliency<T> out) {
    { policy.choose_gains(examples, dimensions) } -> std::same_as<std::vector<double>>;
    policy.score(maps, gains, random, out, out);
    { policy.unit } -> std::convertible_to<double>;
};

namespace detail {

/// Calls visit(target, distractor) for every such pair within an example. Each is a function of
/// the channel.
template <class T, class RowsOf, class Visit>
void for_each_rivalry(std::span<const Example<T>> examples, RowsOf rows_of, Visit visit) {
    for (const Example<T>& example : examples) {
        const PackedMatrix<T>& rows = rows_of(example.maps);
        if (example.targets.empty()) continue;
        auto next_target = example.targets.begin();
        for (std::size_t item = 0; item < rows.rows(); ++item) {
            if (next_target != example.targets.end() && *next_target == item) {
                ++next_target;
            } else {
                visit(
                    [&](std::size_t channel) -> double {
                        return rows(example.targets[0], channel);
                    },
                    [&](std::size_t channel) -> double { return rows(item, channel); });
            }
        }
    }
}

struct ChannelMeans {
    std::vector<double> target;
    std::vector<double> distractor;
};

/// All zero if no example has both a target and a distractor.
template <class T, class RowsOf>
ChannelMeans channel_means(std::span<const Example<T>> examples, const Dimensions& dimensions,
                           RowsOf rows_of) {
    const std::size_t channels = channel_count(dimensions);
    ChannelMeans means{std::vector<double>(channels), std::vector<double>(channels)};
    double pairs = 0;
    for_each_rivalry(examples, rows_of, [&](auto target, auto distractor) {
        pairs += 1;
        for (std::size_t c = 0; c < channels; ++c) {
            means.target[c] += (target(c) - means.target[c]) / pairs;
            means.distractor[c] += (distractor(c) - means.distractor[c]) / pairs;
        }
    });
    return means;
}

inline constexpr auto activations_of = [](const auto& maps) -> const auto& {
    return maps.activations();
};
inline constexpr auto responses_of = [](const auto& maps) -> const auto& {
    return maps.responses();
};

}  // namespace detail
}  // namespace popout::inline POPOUT_ISA
