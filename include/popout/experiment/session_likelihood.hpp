// The likelihood of a session's responses under a competitive policy, a register of trials at a
// time.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <map>
#include <span>
#include <tuple>
#include <vector>

#include "popout/experiment/session.hpp"
#include "popout/response/competition_distribution.hpp"
#include "popout/response/cue.hpp"

namespace popout::inline POPOUT_ISA {

class SessionLikelihood {
public:
    /// The share of response times taken to be lapses, spread evenly up to the longest that is
    /// fitted. Without it a few anticipations and distractions would bend the whole distribution
    /// towards themselves.
    static constexpr float lapse_rate = 0.01F;

    explicit SessionLikelihood(const Session& session) {
        using Key = std::tuple<std::size_t, std::size_t, bool, bool, bool, bool>;
        std::map<Key, std::size_t> open;
        for (std::size_t index = 0; index < session.trials.size(); ++index) {
            const LoggedTrial& trial = session.trials[index];
            const Key key{trial.group,   trial.set_size, trial.present,
                          trial.correct, trial.scored,   trial.held_out};
            const auto found = open.find(key);
            if (found == open.end() || bundles_[found->second].count == lanes) {
                open[key] = bundles_.size();
                bundles_.push_back({.like = &trial});
                bundles_.back().trials.fill(index);
            }
            Bundle& bundle = bundles_[open[key]];
            bundle.rts[bundle.count] = trial.scored ? static_cast<float>(trial.rt) : 0;
            bundle.trials[bundle.count++] = index;
            if (trial.scored && trial.correct && !trial.held_out)
                longest_ = std::max(longest_, static_cast<float>(trial.rt));
        }
    }

    /// Takes each trial's cue from a SessionReplay.
    template <class Replay>
    void read_cues(const Replay& replay) {
        draws_ = replay.draws();
        cues_.resize(bundles_.size() * draws_);
        for (std::size_t draw = 0; draw < draws_; ++draw) {
            for (std::size_t b = 0; b < bundles_.size(); ++b) {
                const auto gather = [&](double Cue<>::*part) {
                    std::array<float, lanes> values{};
                    for (std::size_t i = 0; i < lanes; ++i)
                        values[i] =
                            static_cast<float>(replay.cue(draw, bundles_[b].trials[i]).*part);
                    return V::load_unaligned(values.data());
                };
                const Cue<>& like = replay.cue(draw, bundles_[b].trials[0]);
                cues_[b * draws_ + draw] = {like.targets, like.distractors, gather(&Cue<>::margin),
                                            gather(&Cue<>::expected_margin)};
            }
        }
    }

    /// out[trial] = the log of its likelihood, averaged over draws, for the scored trials that are
    /// or are not held out. with_policy(group, use) calls use(policy).
    template <class WithPolicy>
    void log_likelihoods(WithPolicy with_policy, bool held_out, std::span<double> out) const {
        for (std::size_t b = 0; b < bundles_.size(); ++b) {
            const LoggedTrial& like = *bundles_[b].like;
            if (!like.scored || like.held_out != held_out) continue;
            const V rt = V::load_unaligned(bundles_[b].rts.data());
            const V likelihood = over_draws(
                with_policy, b, like.correct == like.present, [&](const Distribution& of) {
                    return like.correct ? of.density(rt) : of.probability();
                });
            scatter(xsimd::log(like.correct ? (1 - lapse_rate) * likelihood + lapse_rate / longest_
                                            : likelihood + 1e-5F),
                    b, out);
        }
    }

    /// out[trial] = the mean time of a correct response.
    template <class WithPolicy>
    void mean_rts(WithPolicy with_policy, std::span<double> out) const {
        for (std::size_t b = 0; b < bundles_.size(); ++b) {
            const bool present = bundles_[b].like->present;
            scatter(over_draws(with_policy, b, present,
                               [](const Distribution& of) { return of.weighted_rt(); }) /
                        over_draws(with_policy, b, present,
                                   [](const Distribution& of) { return of.probability(); }),
                    b, out);
        }
    }

private:
    using V = detail::Batch<float>;
    using Distribution = AnswerDistribution<float>;
    static constexpr std::size_t lanes = V::size;

    /// Trials that differ only in their cues and times.
    struct Bundle {
        const LoggedTrial* like;
        std::size_t count = 0;
        std::array<std::size_t, lanes> trials{};
        std::array<float, lanes> rts{};
    };

    template <class WithPolicy, class Measure>
    [[nodiscard]] V over_draws(WithPolicy& with_policy, std::size_t bundle, bool answer,
                               Measure measure) const {
        V sum(0.0F);
        with_policy(bundles_[bundle].like->group, [&](const auto& policy) {
            V value(0.0F);
            Competition<V> last{0, V(-1.0F), V(-1.0F)};
            for (std::size_t draw = 0; draw < draws_; ++draw) {
                const Competition<V> search = policy.competition(cues_[bundle * draws_ + draw]);
                // Where the search ignores what was drawn, one evaluation serves every draw.
                if (xsimd::any(search.target_weight != last.target_weight ||
                               search.quit_gain != last.quit_gain ||
                               search.target_effort != last.target_effort)) {
                    value = measure(Distribution(search, answer));
                }
                last = search;
                sum += value;
            }
        });
        return sum / static_cast<float>(draws_);
    }

    void scatter(const V& values, std::size_t bundle, std::span<double> out) const {
        std::array<float, lanes> stored{};
        values.store_unaligned(stored.data());
        for (std::size_t i = 0; i < bundles_[bundle].count; ++i)
            out[bundles_[bundle].trials[i]] = stored[i];
    }

    std::vector<Bundle> bundles_;
    std::size_t draws_ = 0;
    detail::AlignedVector<Cue<V>> cues_;  // Indexed by bundle × draws + draw.
    float longest_ = 1;
};

}  // namespace popout::inline POPOUT_ISA
