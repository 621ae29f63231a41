// Which trials are scored: RT units and windows, and practice.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "cli/trial_log/trial_log.hpp"

namespace cli {

class ScoringRules {
public:
    explicit ScoringRules(const Setting& data);

    [[nodiscard]] double ms_per_unit() const { return in_seconds_ ? 1000 : 1; }

    /// Refuses a file whose times, in ms, look as if they are in the other unit, or as if points
    /// mark their thousands.
    void check_unit(std::vector<double> rts, const std::string& place) const;

    /// Refuses a window for a task that nobody did.
    void check_tasks(const Names& tasks) const;

    /// On entry only logged practice is unscored, and a trial without a response has no rt.
    void apply(Person& person, popout::Session& session, Exclusions& counts) const;

private:
    const Setting& windows_;
    bool in_seconds_ = false;
    popout::Range window_ = popout::between(100, 10'000);
    std::size_t practice_trials_ = 0;
};

}  // namespace cli
