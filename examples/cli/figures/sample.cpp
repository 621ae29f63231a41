#include "cli/figures/sample.hpp"

#include "cli/io/numbers.hpp"
#include "cli/model/model.hpp"

namespace cli {

popout::Summary run_design(const ModelSpec& model, const popout::Design& design,
                           const popout::SimulationOptions& options, const TrialVisit& visit) {
    return popout::simulate(Model(model), design, options,
                            [&](const popout::SimulatedTrial& trial, const Model& observer) {
                                if (visit && !trial.practice) visit(trial, observer.statistics());
                            });
}

Sample sample_of(std::size_t observers, const std::function<double(std::size_t)>& measure) {
    Sample sample(observers);
    for (std::size_t i = 0; i < observers; ++i) sample[i] = measure(i);
    return sample;
}

Sample slopes_of(const popout::Summary& summary, std::size_t condition, bool present) {
    return sample_of(summary.observers(),
                     [&](std::size_t i) { return summary.slope_of(i, condition, present); });
}

Sample difference(const Sample& first, const Sample& second) {
    return sample_of(first.size(), [&](std::size_t i) { return first[i] - second.at(i); });
}

bool clearly_positive(const Sample& sample, double least) {
    const popout::Estimate value = popout::estimate(sample);
    return value.mean >= least && value.low > 0;
}

std::string with_interval(const Sample& sample, int decimals) {
    const popout::Estimate value = popout::estimate(sample);
    return popout::text(fixed(value.mean, decimals), " ± ",
                        fixed(value.high - value.mean, decimals));
}

std::string joined(const std::vector<std::string>& parts, const char* separator) {
    std::string all;
    for (const std::string& part : parts) all += popout::text(all.empty() ? "" : separator, part);
    return all;
}

}  // namespace cli
