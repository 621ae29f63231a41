#include "cli/fit/scores.hpp"

#include <cmath>

namespace cli {

void Score::add(const UnitFit& fit, std::span<const popout::Session> sessions) {
    const std::size_t before = trials_;
    for (std::size_t i = 0; i < sessions.size(); ++i) add(fit.predictions[i], sessions[i]);
    people_ += sessions.size();
    free_ += fit.free;
    penalty_ += static_cast<double>(fit.free) * std::log(static_cast<double>(trials_ - before));
}

void Score::add(const popout::Prediction& prediction, const popout::Session& session) {
    popout::Regression own;
    for (std::size_t i = 0; i < session.trials.size(); ++i) {
        const popout::LoggedTrial& trial = session.trials[i];
        if (!trial.scored || trial.held_out != held_out_) continue;
        ++trials_;
        log_likelihood_ += prediction.log_likelihood[i];
        if (trial.correct && trial.rt > 0) own.add(std::log(prediction.rt[i]), std::log(trial.rt));
    }
    log_rts_.pool_within(own);

    for (std::size_t cell = 0; cell < prediction.cells.size(); ++cell) {
        if (prediction.cells[cell].held_out != held_out_) continue;
        const popout::Responses& observed = prediction.observed[cell];
        const popout::Responses& predicted = prediction.predicted[cell];
        // A model that gives no correct response in a cell is charged for it, not excused.
        error_gaps_ += std::abs(std::fmin(predicted.error_rate, 1) - observed.error_rate);
        cells_ += 1;
        for (std::size_t q = 0; q < observed.quantiles.size() && observed.error_rate < 1; ++q) {
            quantile_gaps_ +=
                std::abs(std::fmax(predicted.quantiles[q], 0) - observed.quantiles[q]);
            quantiles_ += 1;
        }
    }
}

double Score::bic() const { return held_out_ ? popout::missing : penalty_ - 2 * log_likelihood_; }

}  // namespace cli
