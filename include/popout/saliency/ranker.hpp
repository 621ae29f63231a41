// SaliencyRanker: from feature maps and statistics to each item's saliency and rank.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "popout/detail/lanes.hpp"
#include "popout/saliency/belief_gains.hpp"
#include "popout/saliency/dense_scorer.hpp"
#include "popout/saliency/kernel.hpp"
#include "popout/saliency/target_probability.hpp"
#include "popout/saliency/task_gains.hpp"

namespace popout::inline POPOUT_ISA {

/// Gains come from beliefs, trial by trial, or from examples of the task, block by block.
template <class Gains>
concept GainsPolicy = BeliefGains<Gains> || TaskGains<Gains>;

template <GainsPolicy Gains = ExpectedGains, std::floating_point T = float>
class SaliencyRanker {
public:
    using Scalar = T;

    explicit SaliencyRanker(Gains gains = {}) : policy_(detail::validated(std::move(gains))) {}

    /// Whether instruct() must come before the first display.
    [[nodiscard]] bool needs_instruction() const {
        return detail::with(policy_, []<class Policy>(const Policy&) { return TaskGains<Policy>; });
    }

    /// Sets a rival model's gains from examples of the task. Others ignore it.
    void instruct(std::span<const Example<T>> examples, const Dimensions& dimensions) {
        detail::with(policy_, [&]<class Policy>(const Policy& policy) {
            if constexpr (TaskGains<Policy>)
                set_task_gains(policy.choose_gains(examples, dimensions));
        });
    }

    void set_task_gains(std::span<const double> gains) {
        for (const double gain : gains) check_range("a gain", gain, between(-1e9, 1e9));
        task_gains_.assign(gains.begin(), gains.end());
        task_row_.assign(detail::round_up(gains.size(), V::size), 0);
        std::transform(gains.begin(), gains.end(), task_row_.begin(),
                       [](double gain) { return static_cast<T>(gain); });
    }

    /// What instruct() chose; empty before it.
    [[nodiscard]] const std::vector<double>& task_gains() const { return task_gains_; }

    /// The saliency of each item, valid until the next call. `noise` serves the rival models.
    Saliency<T>& score(const FeatureMaps<T>& maps, const BetaStatistics& statistics,
                       Random& noise) {
        statistics.check_channels(maps.channels());
        detail::with(policy_, [&]<class Policy>(const Policy& policy) {
            if constexpr (BeliefGains<Policy>) {
                score_beliefs(policy, maps, statistics);
            } else {
                if (task_gains_.size() != maps.channels()) [[unlikely]] {
                    refuse(
                        "this model must be told the task: call instruct() before its first trial");
                }
                policy.score(maps, task_row_.data(), noise, saliency_, spare_);
            }
        });
        return saliency_;
    }

    const Saliency<T>& score(const FeatureMaps<T>& maps,
                             const BetaStatistics& statistics) requires BeliefGains<Gains> {
        Random unused;
        return score(maps, statistics, unused);
    }

    /// From an xtensor expression of shape (items, channels).
    template <class Expression>
    const Saliency<T>& score(const xt::xexpression<Expression>& activations,
                             const BetaStatistics& statistics) {
        supplied_.assign(activations);
        return score(supplied_, statistics);
    }

    /// The latest score.
    [[nodiscard]] const Saliency<T>& saliency() const { return saliency_; }

    /// Each channel's gains under these beliefs; none for a rival model.
    [[nodiscard]] std::vector<ChannelGains<>> gains(const BetaStatistics& statistics) const {
        std::vector<ChannelGains<>> channels;
        detail::with(policy_, [&]<class Policy>(const Policy& policy) {
            if constexpr (BeliefGains<Policy>) {
                for (std::size_t c = 0; c < statistics.channels(); ++c) {
                    const auto block = block_gains(policy, statistics, c / Doubles::size);
                    channels.push_back(
                        {block.on.get(c % Doubles::size), block.off.get(c % Doubles::size)});
                }
            }
        });
        return channels;
    }

    /// The kernel for dense maps under these beliefs.
    [[nodiscard]] DenseScorer<T> dense(const BetaStatistics& statistics) const requires
        BeliefGains<Gains> {
        return DenseScorer<T>(gains(statistics));
    }

    /// A difference in saliency that guides about as well as 1 does under equation 3.
    [[nodiscard]] double unit() const {
        return detail::with(policy_, []<class Policy>(const Policy& policy) -> double {
            if constexpr (TaskGains<Policy>) return policy.unit;
            return 1;
        });
    }

    void parameters(auto&& visit) { detail::visit_parameters(policy_, visit); }

private:
    using Doubles = detail::Batch<double>;
    using V = detail::Pack<T>;

    static ChannelGains<Doubles> block_gains(const auto& policy, const BetaStatistics& statistics,
                                             std::size_t block) {
        return policy.gains(statistics.beliefs(Role::distractor).block(block),
                            statistics.beliefs(Role::target).block(block));
    }

    void score_beliefs(const auto& policy, const FeatureMaps<T>& maps,
                       const BetaStatistics& statistics) {
        const std::size_t channels = maps.channels();
        const std::size_t padded = detail::round_up(channels, std::max(Doubles::size, V::size));
        if (gain_rows_.size() != 2 * padded) [[unlikely]] {
            gain_rows_.resize(2 * padded);
        }
        T* const on = gain_rows_.data();
        T* const off = on + padded;
        for (std::size_t c = 0; c < padded; c += Doubles::size) {
            const auto block = block_gains(policy, statistics, c / Doubles::size);
            detail::store_doubles(on + c, block.on);
            detail::store_doubles(off + c, block.off);
        }
        if (const std::size_t used = channels % V::size; used != 0) {
            // The channels that pad the last pack must add nothing.
            T* const last = off + channels - used;
            xsimd::select(detail::first_lanes<T>(used), V::load_aligned(last), V(T(0)))
                .store_aligned(last);
        }
        detail::sum_channels(
            maps.activations(),
            [on, off](std::size_t c) {
                return ChannelGains<detail::Batch<T>>{detail::load_repeated(on + c),
                                                      detail::load_repeated(off + c)};
            },
            saliency_);
    }

    Gains policy_;
    Saliency<T> saliency_;
    Saliency<T> spare_;
    FeatureMaps<T> supplied_;
    detail::AlignedVector<T> gain_rows_;
    std::vector<double> task_gains_;
    detail::AlignedVector<T> task_row_;
};

}  // namespace popout::inline POPOUT_ISA
