// RT quantiles and error rates for each type of trial in a session.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstddef>
#include <map>
#include <span>
#include <vector>

#include "popout/detail/check.hpp"
#include "popout/experiment/estimate.hpp"
#include "popout/experiment/session.hpp"

namespace popout::inline POPOUT_ISA {

inline constexpr std::array quantile_levels{0.1, 0.3, 0.5, 0.7, 0.9};

using Quantiles = std::array<double, quantile_levels.size()>;

/// Interpolated between order statistics, as R and NumPy do by default. Reorders the values.
inline Quantiles quantiles_of(std::span<double> values) {
    Quantiles result{};
    result.fill(missing);
    auto sorted_until = values.begin();
    for (std::size_t q = 0; q < result.size() && !values.empty(); ++q) {
        const double position = quantile_levels[q] * static_cast<double>(values.size() - 1);
        const auto whole = static_cast<std::ptrdiff_t>(position);
        const auto below = values.begin() + whole;
        std::nth_element(sorted_until, below, values.end());
        const double next =
            below + 1 == values.end() ? *below : *std::min_element(below + 1, values.end());
        result[q] = *below + (position - static_cast<double>(whole)) * (next - *below);
        sorted_until = below;
    }
    return result;
}

struct QuantileCell {
    std::size_t group = 0;
    std::size_t set_size = 0;
    bool present = true;
    bool held_out = false;

    auto operator<=>(const QuantileCell&) const = default;
};

/// The responses of one cell, observed or simulated.
struct Responses {
    std::size_t trials = 0;
    double error_rate = missing;
    double mean_rt = missing;  ///< Of correct trials, as are the quantiles.
    Quantiles quantiles{};
};

/// Sorts responses to a session's scored trials into cells.
class ResponseCollector {
public:
    explicit ResponseCollector(const Session& session) : cell_of_(session.trials.size(), unscored) {
        std::map<QuantileCell, std::size_t> index;
        const auto cell = [](const LoggedTrial& trial) {
            return QuantileCell{trial.group, trial.set_size, trial.present, trial.held_out};
        };
        for (const LoggedTrial& trial : session.trials) {
            if (trial.scored) index[cell(trial)] = 0;
        }
        for (auto& [key, number] : index) {
            number = cells_.size();
            cells_.push_back(key);
        }
        for (std::size_t trial = 0; trial < cell_of_.size(); ++trial) {
            if (session.trials[trial].scored) cell_of_[trial] = index[cell(session.trials[trial])];
        }
        samples_.resize(cells_.size());
    }

    [[nodiscard]] std::span<const QuantileCell> cells() const { return cells_; }

    void add(std::size_t trial, bool correct, double rt) {
        if (cell_of_[trial] == unscored) return;
        Sample& sample = samples_[cell_of_[trial]];
        ++sample.trials;
        if (correct) sample.rts.push_back(rt);
    }

    /// One summary for each of cells(), of what was added since the last call.
    std::vector<Responses> take() {
        std::vector<Responses> summaries;
        for (Sample& sample : samples_) {
            const auto correct = static_cast<double>(sample.rts.size());
            double sum = 0;
            for (const double rt : sample.rts) sum += rt;
            summaries.push_back({sample.trials, 1 - correct / static_cast<double>(sample.trials),
                                 sum / correct, quantiles_of(sample.rts)});
            sample.trials = 0;
            sample.rts.clear();
        }
        return summaries;
    }

private:
    static constexpr auto unscored = static_cast<std::size_t>(-1);

    struct Sample {
        std::size_t trials = 0;
        std::vector<double> rts;
    };

    std::vector<std::size_t> cell_of_;
    std::vector<QuantileCell> cells_;
    std::vector<Sample> samples_;
};

}  // namespace popout::inline POPOUT_ISA
