// Simulated observers, and the comparisons over them on which verdicts rest.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include <popout/experiment/simulate.hpp>

#include "cli/model/model_spec.hpp"

namespace cli {

/// A model, as the report names it.
struct Contender {
    std::string name;
    ModelSpec spec{};
};

/// Called after each measured trial. Different observers' calls come from different threads.
using TrialVisit =
    std::function<void(const popout::SimulatedTrial&, const popout::BetaStatistics&)>;

popout::Summary run_design(const ModelSpec& model, const popout::Design& design,
                           const popout::SimulationOptions& options, const TrialVisit& visit = {});

struct RunningMean {
    double sum = 0;
    double count = 0;

    void add(double value) {
        sum += value;
        count += 1;
    }
    [[nodiscard]] double value() const { return count > 0 ? sum / count : popout::missing; }
};

/// One value for each observer.
using Sample = std::vector<double>;

Sample sample_of(std::size_t observers, const std::function<double(std::size_t)>& measure);
Sample slopes_of(const popout::Summary& summary, std::size_t condition, bool present = true);
Sample difference(const Sample& first, const Sample& second);

inline double mean_of(const Sample& sample) { return popout::estimate(sample).mean; }

/// Whether the mean is at least `least`, with a 95% interval that lies above zero. Enough trials
/// make any difference significant, so significance alone would not do.
bool clearly_positive(const Sample& sample, double least);

/// "9.6 ± 0.2": the mean, and the half-width of its 95% interval.
std::string with_interval(const Sample& sample, int decimals);

std::string joined(const std::vector<std::string>& parts, const char* separator);

}  // namespace cli
