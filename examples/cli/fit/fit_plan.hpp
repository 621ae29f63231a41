// What to fit, and how: a study's [fit] table, with the command line laid over it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "cli/fit/fit.hpp"
#include "cli/trial_log/trial_log.hpp"

namespace cli {

enum class HeldOut : std::uint8_t { even_trials, even_blocks, none };

/// One of the models to fit.
struct Candidate {
    std::string name;  ///< "egs+learned"
    ModelSpec spec;
};

struct FitPlan {
    std::vector<Candidate> models{};  ///< The study's own, then those that it is compared with.
    std::string own_response{};       ///< Of the study, whatever the command line says.
    Names free{};                     ///< If empty, the usual ones.
    Names fixed{};
    Names per_condition{};
    std::map<std::string, popout::Range> bounds{};
    HeldOut held_out = HeldOut::even_trials;
    bool pooled = false;
    bool by_quantiles = false;
    std::size_t starts = 2;
    std::size_t draws = 4;
    std::size_t bootstrap = 0;
    std::uint64_t seed = 1;

    /// As a [fit] table.
    [[nodiscard]] std::string record() const;
};

FitPlan read_plan(const Study& study, const FitCommand& command, Notes& notes);

void hold_out(HeldOut rule, TrialLog& log);

}  // namespace cli
