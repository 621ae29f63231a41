// How well given observers account for one session: its misfit, and their predictions for it.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "popout/experiment/quantiles.hpp"
#include "popout/experiment/session_likelihood.hpp"
#include "popout/experiment/session_replay.hpp"

namespace popout::inline POPOUT_ISA {

struct FitOptions {
    std::size_t draws = 8;  ///< Of what the log leaves out, and simulated passes in a quantile fit.
    std::uint64_t seed = 1;
    Range rt_window =
        at_least(0);            ///< The scored times; simulated times outside it are left out too.
    bool by_quantiles = false;  ///< Even where the response policy has a likelihood.
};

struct Prediction {
    std::vector<double> rt;              ///< For each trial: the mean time of a correct response.
    std::vector<double> log_likelihood;  ///< For each trial; missing if unscored or there is none.
    std::vector<QuantileCell> cells;
    std::vector<Responses> observed;  ///< For each cell.
    std::vector<Responses> predicted;
};

template <class AnyObserver>
bool has_likelihood(const AnyObserver& model) {
    return detail::with(model.responder(),
                        []<class Policy>(const Policy&) { return CompetitivePolicy<Policy>; });
}

namespace detail {

/// `models` always holds one fresh observer for each group, or one for all.
template <class AnyObserver>
class SessionFit {
public:
    using Models = std::span<const AnyObserver>;

    SessionFit(const Session& session, const FitOptions& options, bool noisy)
        : options_(options),
          replay_(session, options.draws, options.seed, noisy),
          likelihood_(session),
          collector_(session) {
        resample(nullptr);
    }

    void run_from(Stage first, Models models) {
        replay_.run_from(first, models);
        if (has_likelihood(models[0])) likelihood_.read_cues(replay_);
    }

    /// Counts each fitted trial as often as a bootstrap sample draws it, or once without `random`.
    void resample(Random* random) {
        std::vector<std::size_t> fitted;
        counts_.assign(trials().size(), 0);
        for (std::size_t trial = 0; trial < trials().size(); ++trial) {
            if (trials()[trial].scored && !trials()[trial].held_out) fitted.push_back(trial);
        }
        for (const std::size_t trial : fitted)
            ++counts_[random == nullptr ? trial : fitted[random->below(fitted.size())]];
        for (std::size_t trial = 0; trial < trials().size(); ++trial) {
            const LoggedTrial& logged = trials()[trial];
            for (std::size_t i = 0; i < (logged.held_out ? 1 : counts_[trial]); ++i)
                collector_.add(trial, logged.correct, logged.rt);
        }
        observed_ = collector_.take();
    }

    /// −Σ log likelihood. Appends each trial's log likelihood to `terms`.
    double likelihood_misfit(Models models, std::vector<double>& terms) const {
        terms.resize(terms.size() + trials().size(), 0);
        const std::span<double> own = std::span(terms).last(trials().size());
        likelihood_.log_likelihoods(policies(models), false, own);
        double misfit = 0;
        for (std::size_t trial = 0; trial < own.size(); ++trial)
            misfit -= static_cast<double>(counts_[trial]) * own[trial];
        return misfit;
    }

    /// ½ Σ z² over quantiles and error rates, each in its sampling SD. Appends each z to `terms`.
    double quantile_misfit(Models models, std::vector<double>& terms) {
        const std::vector<Responses> predicted =
            simulate(models, options_.draws, false, [](std::size_t, double) {});
        double misfit = 0;
        const auto add = [&](double z) {
            terms.push_back(std::isnan(z) ? 0 : z);
            misfit += 0.5 * terms.back() * terms.back();
        };
        for (std::size_t cell = 0; cell < predicted.size(); ++cell) {
            if (collector_.cells()[cell].held_out) continue;
            const Responses& seen = observed_[cell];
            const auto count = static_cast<double>(seen.trials);
            const double errors = (seen.error_rate * count + 1) / (count + 2);
            add((predicted[cell].error_rate - seen.error_rate) /
                std::sqrt(errors * (1 - errors) / count));
            // A quantile's SD is about 0.6 of the range from the first to the last, over √count. A
            // few trials can lie close together by chance, which must not make them count for more.
            const double range = std::max(seen.quantiles.back() - seen.quantiles.front(),
                                          1 + seen.quantiles[2] / std::sqrt(4 * count));
            const double sd = 0.6 * range / std::sqrt(count * (1 - seen.error_rate));
            for (std::size_t q = 0; q < quantile_levels.size(); ++q) {
                // A model with no correct response in the window is as wrong as one that takes no
                // time.
                add((std::fmax(predicted[cell].quantiles[q], 0) - seen.quantiles[q]) / sd);
            }
        }
        return misfit;
    }

    Prediction predict(Models models, std::size_t passes) {
        Prediction result{.rt = std::vector<double>(trials().size(), 0),
                          .log_likelihood = std::vector<double>(trials().size(), missing),
                          .cells = {collector_.cells().begin(), collector_.cells().end()},
                          .observed = observed_,
                          .predicted = {}};
        std::vector<double> correct(trials().size());
        result.predicted = simulate(models, passes, true, [&](std::size_t trial, double rt) {
            result.rt[trial] += rt;
            correct[trial] += 1;
        });
        for (std::size_t trial = 0; trial < correct.size(); ++trial)
            result.rt[trial] /= correct[trial];
        if (has_likelihood(models[0])) {
            likelihood_.mean_rts(policies(models), result.rt);
            for (const bool held_out : {false, true})
                likelihood_.log_likelihoods(policies(models), held_out, result.log_likelihood);
        }
        return result;
    }

    /// Trials that were not scored stay so, and times outside the window join them.
    Session imitate(Models models) const {
        Session copy = replay_.session();
        std::vector<AnyObserver> observers(models.begin(), models.end());
        replay_.respond(models, observers, 0, [&](std::size_t index, const Response& response) {
            LoggedTrial& trial = copy.trials[index];
            trial.rt = response.rt;
            trial.correct = response.answer == trial.present;
            trial.scored = trial.scored && options_.rt_window.contains(response.rt);
        });
        return copy;
    }

private:
    [[nodiscard]] const std::vector<LoggedTrial>& trials() const {
        return replay_.session().trials;
    }

    static auto policies(Models models) {
        return [models](std::size_t group, auto&& use) {
            with(models[group % models.size()].responder(),
                 [&]<class Policy>(const Policy& policy) {
                     if constexpr (CompetitivePolicy<Policy>) use(policy);
                 });
        };
    }

    template <class OnCorrect>
    std::vector<Responses> simulate(Models models, std::size_t passes, bool held_out_too,
                                    OnCorrect on_correct) {
        std::vector<AnyObserver> observers(models.begin(), models.end());
        for (std::size_t pass = 0; pass < passes; ++pass) {
            replay_.respond(models, observers, pass,
                            [&](std::size_t trial, const Response& response) {
                                const LoggedTrial& logged = trials()[trial];
                                const bool correct = response.answer == logged.present;
                                if (correct) on_correct(trial, response.rt);
                                if ((held_out_too || !logged.held_out) &&
                                    options_.rt_window.contains(response.rt)) {
                                    collector_.add(trial, correct, response.rt);
                                }
                            });
        }
        return collector_.take();
    }

    FitOptions options_;
    SessionReplay<AnyObserver> replay_;
    SessionLikelihood likelihood_;
    ResponseCollector collector_;
    std::vector<std::size_t> counts_;
    std::vector<Responses> observed_;
};

}  // namespace detail
}  // namespace popout::inline POPOUT_ISA
