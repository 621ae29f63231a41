// BetaStatistics: what has been learned of each channel's firing rate, for each role.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <utility>

#include "popout/detail/lanes.hpp"
#include "popout/display/item.hpp"
#include "popout/features/feature_maps.hpp"
#include "popout/learning/belief_array.hpp"
#include "popout/learning/updaters.hpp"

namespace popout::inline POPOUT_ISA {

namespace detail {

/// Targets are distinct indices of items, ascending.
inline void check_targets(std::span<const std::size_t> targets, std::size_t items) {
    std::size_t next = 0;
    for (const std::size_t target : targets) {
        if (target >= items) [[unlikely]] {
            refuse("a target's index is ", target, ", but must be below the ", items, " items");
        }
        if (target < next) [[unlikely]] {
            refuse("target ", target, " follows target ", next - 1, ", but indices must ascend");
        }
        next = target + 1;
    }
}

}  // namespace detail

class BetaStatistics {
public:
    explicit BetaStatistics(std::size_t channels = 8, const Priors& priors = {})
        : channels_(channels) {
        check_range("the number of channels", channels, between(1, max_channels));
        if (!priors.channels.empty() && priors.channels.size() != channels) {
            refuse("there are priors for ", priors.channels.size(), " channels, but must be for ",
                   channels);
        }
        detail::validated(priors);
        beliefs_ = {detail::BeliefArray(channels, {priors.nu, priors.mu}),
                    detail::BeliefArray(channels, {priors.mu, priors.nu})};
        for (std::size_t channel = 0; channel < priors.channels.size(); ++channel) {
            set_belief(Role::distractor, channel, priors.channels[channel].distractor);
            set_belief(Role::target, channel, priors.channels[channel].target);
        }
        priors_ = beliefs_;
    }

    [[nodiscard]] std::size_t channels() const { return channels_; }

    [[nodiscard]] Beta<> belief(Role role, std::size_t channel) const {
        check_channel(channel);
        return beliefs(role).get(channel);
    }

    void set_belief(Role role, std::size_t channel, const Beta<>& belief) {
        check_channel(channel);
        check_counts(belief);
        beliefs_[static_cast<std::size_t>(role)].set(channel, belief);
    }

    /// E[ρ], of shape (2, channels): distractors in row 0 and targets in row 1.
    template <class T = double>
    [[nodiscard]] xt::xtensor<T, 2> means() const {
        auto table = xt::xtensor<T, 2>::from_shape({2, channels_});
        for (std::size_t i = 0; i < table.size(); ++i) {
            table.data()[i] = static_cast<T>(beliefs_[i / channels_].get(i % channels_).mean());
        }
        return table;
    }

    /// Back to the priors.
    void reset() { beliefs_ = priors_; }

    /// Takes over another's beliefs, and keeps its own priors.
    void adopt(const BetaStatistics& other) {
        check_channels(other.channels_);
        beliefs_ = other.beliefs_;
    }

    /// Learns from one trial, in which the items at the ascending indices `targets` were targets.
    template <class T, UpdatePolicy Updater = SwitchingUpdater>
    void learn(const FeatureMaps<T>& maps, std::span<const std::size_t> targets,
               const Updater& updater = {}) {
        check_channels(maps.channels());
        detail::check_targets(targets, maps.items());
        learn_unchecked(maps, targets, detail::validated(updater));
    }

    void check_channels(std::size_t count) const {
        if (count != channels_) [[unlikely]] {
            refuse("the input has ", count, " channels, but must have the ", channels_,
                   " of the statistics");
        }
    }

    /// The storage, for SIMD kernels.
    [[nodiscard]] const detail::BeliefArray& beliefs(Role role) const {
        return beliefs_[static_cast<std::size_t>(role)];
    }

private:
    template <class...>
    friend class Observer;

    using V = detail::Batch<double>;
    using Roles = std::array<detail::BeliefArray, 2>;

    /// Checks the counts that a user's rule returns. A rule written for doubles runs on each lane.
    template <class Rule>
    struct Checked {
        const Rule& rule;

        [[nodiscard]] Beta<V> update(const Beta<V>& belief, const Beta<V>& prior,
                                     const Evidence<V>& evidence) const {
            if constexpr (detail::Updates<Rule, V>) {
                const Beta<V> next = rule.update(belief, prior, evidence);
                const auto valid = [](const V& count) {
                    return count > 1.0 && count <= Range::unbounded;
                };
                if (xsimd::all(valid(next.alpha) && valid(next.beta))) return next;
            }
            double alpha[V::size];
            double beta[V::size];
            for (std::size_t i = 0; i < V::size; ++i) {
                const Beta<> next =
                    rule.update(Beta<>{belief.alpha.get(i), belief.beta.get(i)},
                                Beta<>{prior.alpha.get(i), prior.beta.get(i)},
                                Evidence<>{evidence.on.get(i), evidence.off.get(i)});
                check_counts(next);
                alpha[i] = next.alpha;
                beta[i] = next.beta;
            }
            return {V::load_unaligned(alpha), V::load_unaligned(beta)};
        }
    };

    template <class T, class Updater>
    void learn_unchecked(const FeatureMaps<T>& maps, std::span<const std::size_t> targets,
                         const Updater& updater) {
        detail::with(updater, [&]<class Rule>(const Rule& rule) {
            if constexpr (detail::Trusted<Rule>) {
                update_with(maps.activations(), targets, beliefs_, rule);
            } else {
                // Working on a copy leaves the beliefs whole if the rule fails part of the way.
                scratch_ = beliefs_;
                update_with(maps.activations(), targets, scratch_, Checked<Rule>{rule});
                std::swap(beliefs_, scratch_);
            }
        });
    }

    template <class T, class Rule>
    void update_with(const detail::PackedMatrix<T>& rows, std::span<const std::size_t> targets,
                     Roles& beliefs, const Rule& rule) const {
        using P = detail::Pack<T>;
        constexpr std::size_t width = std::max(P::size, V::size);
        const std::size_t columns = rows.planes() * P::size;
        const double counts[] = {
            static_cast<double>(static_cast<std::ptrdiff_t>(rows.rows() - targets.size())),
            static_cast<double>(std::ssize(targets))};
        for (std::size_t first = 0; first < columns; first += width) {
            alignas(64) T sums[2][width] = {};
            for (std::size_t c = 0; c < width && first + c < columns; c += P::size) {
                sum_by_role(std::span(rows.plane((first + c) / P::size), rows.rows()), targets,
                            sums[0] + c, sums[1] + c);
            }
            for (std::size_t c = 0; c < width; c += V::size) {
#pragma GCC unroll 2
                for (std::size_t role = 0; role < 2; ++role) {
                    const std::size_t block = (first + c) / V::size;
                    const V on = detail::load_doubles(sums[role] + c);
                    Beta<V>& belief = beliefs[role].block(block);
                    belief = rule.update(belief, priors_[role].block(block),
                                         Evidence<V>{on, counts[role] - on});
                }
            }
        }
    }

    /// The distractors are summed themselves, not found as all items less the targets: that
    /// rounding error could make Σ(1 − f) negative, and at λ = 0 it would add up.
    template <class P, class T>
    [[gnu::always_inline]] static void sum_by_role(std::span<const P> rows,
                                                   std::span<const std::size_t> targets,
                                                   T* distractor_sum, T* target_sum) {
        P of_distractors(T(0));
        P of_targets(T(0));
        const P* row = rows.data();
        const auto distractors_until = [&](const P* end) {
            auto left = static_cast<std::size_t>(end - row);
            for (; left >= 4; left -= 4, row += 4)
                of_distractors += (row[0] + row[1]) + (row[2] + row[3]);
            if (left >= 2) of_distractors += row[0] + row[1];
            if (left % 2 == 1) of_distractors += row[left - 1];
            row = end;
        };
        for (const std::size_t target : targets) {
            if (row != rows.data() + target) distractors_until(rows.data() + target);
            of_targets += *row++;
        }
        distractors_until(rows.data() + rows.size());
        of_distractors.store_aligned(distractor_sum);
        of_targets.store_aligned(target_sum);
    }

    static void check_counts(const Beta<>& belief) {
        check_range("alpha", belief.alpha, above(1));
        check_range("beta", belief.beta, above(1));
    }

    void check_channel(std::size_t channel) const {
        check_range("the channel", channel, between(0, static_cast<double>(channels_ - 1)));
    }

    std::size_t channels_;
    Roles beliefs_;
    Roles priors_;
    Roles scratch_;
};

}  // namespace popout::inline POPOUT_ISA
