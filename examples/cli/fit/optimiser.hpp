// Minimising a fit's objective with NLopt, and how sharply the data fix the result.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include <popout/detail/random.hpp>

namespace cli {

/// Where one value is looked for.
struct SearchRange {
    double start = 0;
    double low = 0;
    double high = 0;
    bool costly = false;  ///< Changing it means replaying the session.
};

struct Problem {
    std::function<double(std::span<const double>)> objective;
    std::function<const std::vector<double>&()> terms;  ///< As popout::Objective::terms().
    bool smooth = true;                                 ///< A likelihood, not a simulation.
    std::vector<SearchRange> ranges;
};

struct Minimum {
    std::vector<double> values;
    double misfit = 0;
    bool converged = true;
};

/// The best of `starts` searches: from the ranges' starts, then from promising random points.
Minimum minimise(const Problem& problem, std::size_t starts, popout::Random& random);

/// One search from near the minimum.
Minimum refine(const Problem& problem, std::span<const double> values);

/// From the curvature at a minimum.
struct Uncertainty {
    double low = 0;  ///< A 95% interval.
    double high = 0;
    bool at_bound = false;
    bool identified = true;
};

std::vector<Uncertainty> uncertainty(const Problem& problem, std::span<const double> values);

}  // namespace cli
