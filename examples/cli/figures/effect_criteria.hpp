// What people show in each experiment, and when a model counts as showing it too.
#pragma once

#include <string>
#include <vector>

#include "cli/figures/effects.hpp"
#include "cli/report/report.hpp"

namespace cli {

/// The cost to people of a colour switch 1, 2, … trials back, in ms (Gokce et al., 2014).
inline constexpr std::array<double, priming_lags> people_colour_cost{47.7, 17.2, 11.2, 8.3,
                                                                     5.6,  5.3,  6.1,  5.6};

struct EffectCriterion {
    std::string name;
    std::string measure;  ///< What a cell's figures are.
    std::string people;
    /// The model's figures, and its verdict.
    TableCell (*judge)(const Effects&);
};

/// The first is that conjunction search looks human, and the last the trade-off in λ.
std::vector<EffectCriterion> effect_criteria();

}  // namespace cli
