#include "cli/figures/robustness.hpp"

#include <algorithm>
#include <cmath>

namespace cli {

Pattern run_pattern(const ModelSpec& model, const popout::SimulationOptions& options,
                    std::optional<std::size_t> trials) {
    Pattern pattern;
    for (const Task& task : paper_tasks())
        pattern.push_back(run_task(task, model, options, trials));
    return pattern;
}

Agreement compare(const Pattern& reference, const Pattern& changed) {
    Agreement agreement;
    popout::Regression slopes;
    for (std::size_t t = 0; t < reference.size(); ++t) {
        const std::vector<bool> before = reference[t].parts();
        const std::vector<bool> after = changed.at(t).parts();
        bool intact = true;
        for (std::size_t part = 0; part < before.size(); ++part) {
            if (!before[part]) continue;
            ++agreement.parts;
            agreement.kept += after[part] ? 1U : 0U;
            intact = intact && after[part];
        }
        if (!intact) agreement.lost.push_back(reference[t].task->figure);
        if (!reference[t].task->has_slopes()) continue;
        for (std::size_t c = 0; c < reference[t].values.size(); ++c) {
            const double x = mean_of(reference[t].values[c]);
            const double y = mean_of(changed[t].values[c]);
            slopes.add(x, y);
            agreement.widest_gap = std::max(agreement.widest_gap, std::abs(x - y));
        }
    }
    agreement.correlation = slopes.correlation();
    return agreement;
}

}  // namespace cli
