// The function that a fit minimises, for any optimiser.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "popout/experiment/parameters.hpp"
#include "popout/experiment/session_fit.hpp"

namespace popout::inline POPOUT_ISA {

inline constexpr std::size_t max_draws = 1024;
inline constexpr std::size_t max_groups = 1024;

/// A fit keeps every item's activations in every draw: this many take about 4 GB.
inline constexpr double max_fitted_activations = 1e9;

/// One value that the optimiser chooses. Other parameters keep the model's values.
struct FreeParameter {
    std::string name;
    std::optional<std::size_t> group{};  ///< The group of trials that it serves, or all.
};

/// objective(values) is the negative log likelihood of the fitted trials where the response policy
/// has one, and otherwise a misfit of simulated quantiles. Equal values give equal results. Several
/// sessions are pooled: they share the parameters, and each has an observer of its own.
template <class AnyObserver>
class Objective {
public:
    /// The sessions must outlive the objective.
    Objective(AnyObserver model, std::span<const Session> sessions, std::vector<FreeParameter> free,
              const FitOptions& options = {})
        : model_(std::move(model)),
          free_(std::move(free)),
          by_likelihood_(has_likelihood(model_) && !options.by_quantiles) {
        check_range("draws", options.draws, between(1, max_draws));
        check_trials(sessions, options.draws);
        const std::vector<Parameter> known = parameters_of(model_);
        for (const FreeParameter& parameter : free_) {
            parameters_.push_back(find_parameter(known, parameter.name));
            check_reach(parameter);
            if (parameter.group) per_group_ = true;
        }
        for (std::size_t i = 0; i < sessions.size(); ++i) {
            FitOptions own = options;
            own.seed = Random(options.seed, i).next();
            fits_.emplace_back(sessions[i], own, model_.needs_instruction());
        }
    }

    Objective(AnyObserver, std::vector<Session>&&, std::vector<FreeParameter>,
              const FitOptions& = {}) = delete;

    /// For each free parameter: the model's value, the allowed range and the stage.
    [[nodiscard]] const std::vector<Parameter>& parameters() const { return parameters_; }
    [[nodiscard]] bool by_likelihood() const { return by_likelihood_; }

    /// How many it keeps, as counted against max_fitted_activations.
    [[nodiscard]] double activations() const { return activations_; }

    double operator()(std::span<const double> values) {
        adopt(values);
        terms_.clear();
        double misfit = 0;
        for (auto& fit : fits_) {
            misfit += by_likelihood_ ? fit.likelihood_misfit(models_, terms_)
                                     : fit.quantile_misfit(models_, terms_);
        }
        return misfit;
    }

    /// The latest call's log likelihood for each trial, or its standardised residuals. The outer
    /// products of their gradients sum to the information about the parameters.
    [[nodiscard]] const std::vector<double>& terms() const { return terms_; }

    /// From now on, fits a bootstrap sample of each session's trials; without `random`, the trials
    /// themselves. The history that teaches the observer stays whole.
    void resample(Random* random) {
        for (auto& fit : fits_) fit.resample(random);
    }

    /// One for each session, from `passes` simulated passes through it.
    std::vector<Prediction> predict(std::span<const double> values, std::size_t passes = 256) {
        adopt(values);
        std::vector<Prediction> predictions;
        predictions.reserve(fits_.size());
        for (auto& fit : fits_) predictions.push_back(fit.predict(models_, passes));
        return predictions;
    }

    /// One for each session: a copy in which the responses are the model's.
    std::vector<Session> simulate(std::span<const double> values) {
        adopt(values);
        std::vector<Session> sessions;
        sessions.reserve(fits_.size());
        for (auto& fit : fits_) sessions.push_back(fit.imitate(models_));
        return sessions;
    }

private:
    void check_trials(std::span<const Session> sessions, std::size_t draws) {
        double items = 0;
        bool any_fitted = false;
        for (const Session& session : sessions) {
            for (const LoggedTrial& trial : session.trials) {
                check_range("a trial's group", trial.group, between(0, max_groups - 1));
                if (trial.scored) check_range("a scored trial's rt", trial.rt, between(0, 1e9));
                groups_ = std::max(groups_, trial.group + 1);
                any_fitted = any_fitted || (trial.scored && !trial.held_out);
                // A trial's other storage weighs about as much as 32 items.
                items += static_cast<double>(trial.set_size) + 32;
            }
        }
        if (!any_fitted) refuse("there is no scored trial to fit");
        activations_ = items * static_cast<double>(draws * std::max<std::size_t>(
                                                               8, model_.statistics().channels()));
        if (activations_ > max_fitted_activations) {
            refuse("the fit would keep ", activations_, " activations, but the limit is ",
                   max_fitted_activations, "; fit fewer trials at a time, or use fewer draws");
        }
    }

    /// Refuses a value that would have no effect.
    void check_reach(const FreeParameter& parameter) const {
        check_range(text("the group of ", parameter.name), parameter.group.value_or(0),
                    between(0, static_cast<double>(groups_ - 1)));
        const auto overlaps = [&](const FreeParameter& other) {
            return other.name == parameter.name &&
                   (!other.group || !parameter.group || other.group == parameter.group);
        };
        if (std::count_if(free_.begin(), free_.end(), overlaps) > 1)
            refuse(parameter.name, " is free twice for the same trials");
    }

    void adopt(std::span<const double> values) {
        if (values.size() != free_.size())
            refuse("there are ", values.size(), " values for ", free_.size(), " free parameters");
        Stage first = ready_ ? Stage::response : Stage::features;
        std::vector<AnyObserver> models;
        for (std::size_t group = 0; group < (per_group_ ? groups_ : 1); ++group) {
            models.push_back(model_.with_parameters(
                [&](Stage stage, std::string_view name, double& value, const Range&) {
                    for (std::size_t i = 0; i < free_.size(); ++i) {
                        if (free_[i].name != name || free_[i].group.value_or(group) != group)
                            continue;
                        value = values[i];
                        if (ready_ && value != values_[i]) first = std::min(first, stage);
                    }
                }));
        }
        ready_ = false;
        models_ = std::move(models);
        values_.assign(values.begin(), values.end());
        if (first != Stage::response) {
            for (auto& fit : fits_) fit.run_from(first, models_);
        }
        ready_ = true;
    }

    AnyObserver model_;
    std::vector<FreeParameter> free_;
    std::vector<Parameter> parameters_;
    bool by_likelihood_;
    bool per_group_ = false;
    std::size_t groups_ = 1;
    double activations_ = 0;
    std::vector<detail::SessionFit<AnyObserver>> fits_;
    bool ready_ = false;  // The sessions have been replayed under `values_`.
    std::vector<double> values_;
    std::vector<AnyObserver> models_;
    std::vector<double> terms_;
};

}  // namespace popout::inline POPOUT_ISA
