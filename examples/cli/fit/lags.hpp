// What a change from an earlier trial costs, in people and in the model.
#pragma once

#include <array>
#include <cstddef>

#include "cli/fit/curves.hpp"
#include "cli/fit/results.hpp"

namespace cli {

inline constexpr std::size_t max_lag = 8;
inline constexpr std::array lag_kinds{"target", "place", "presence"};

/// For each of lag_kinds, at lags from 1: the mean RT of correct trials that differ in it from the
/// trial that far back, less that of those that do not. RTs are first centred on the mean of their
/// person, group, set size and presence. A curve is empty if the logs have no such change.
std::array<Curve, lag_kinds.size()> lag_curves(const FitResults& results);

}  // namespace cli
