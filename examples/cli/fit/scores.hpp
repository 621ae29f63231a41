// How well a model's predictions match people's trials.
#pragma once

#include <cstddef>
#include <span>

#include "cli/fit/fit_unit.hpp"

namespace cli {

/// Over the fitted trials of some sessions, or over the held-out ones.
class Score {
public:
    explicit Score(bool held_out) : held_out_(held_out) {}

    void add(const UnitFit& fit, std::span<const popout::Session> sessions);

    [[nodiscard]] std::size_t people() const { return people_; }
    [[nodiscard]] std::size_t trials() const { return trials_; }
    [[nodiscard]] std::size_t free() const { return free_; }
    /// Missing for a model that has none.
    [[nodiscard]] double log_likelihood() const { return log_likelihood_; }
    /// Summed over the units. Only for fitted trials.
    [[nodiscard]] double bic() const;
    /// The mean absolute difference of the RT quantiles, over person, group, set size and presence.
    [[nodiscard]] double quantile_error() const { return quantile_gaps_ / quantiles_; }
    /// The same for error rates, in percentage points.
    [[nodiscard]] double error_rate_error() const { return 100 * error_gaps_ / cells_; }
    /// Of predicted with observed log RT on correct trials, both centred per person.
    [[nodiscard]] double correlation() const { return log_rts_.correlation(); }

private:
    void add(const popout::Prediction& prediction, const popout::Session& session);

    bool held_out_;
    std::size_t people_ = 0;
    std::size_t trials_ = 0;
    std::size_t free_ = 0;
    double log_likelihood_ = 0;
    double penalty_ = 0;
    double quantile_gaps_ = 0;
    double quantiles_ = 0;
    double error_gaps_ = 0;
    double cells_ = 0;
    popout::Regression log_rts_;
};

}  // namespace cli
