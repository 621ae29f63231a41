// The plots of a simulation.
#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <utility>
#include <vector>

#include "cli/report/figure.hpp"
#include "cli/simulate/run_sweep.hpp"

namespace cli {

/// More conditions than this could not be told apart, so later ones are only in the tables.
inline constexpr std::size_t max_plotted_conditions = 8;

/// RT and errors against set size, or against condition if none has two set sizes; and RT against
/// repeats, where the design has sequences.
Figure summary_figure(const Study& study, const PointResult& point);

/// Slope, RT and errors against each axis of a sweep, averaged over the other axes.
class SweepFigure {
public:
    explicit SweepFigure(const Study& study) : study_(study) {}

    void add(const PointResult& point);
    /// Without panels if there is nothing to draw.
    [[nodiscard]] Figure figure() const;

private:
    struct Mean {
        popout::Estimate sum{0, 0, 0};
        double count = 0;
    };
    /// A condition, and whether the target is present.
    using Line = std::pair<std::size_t, bool>;
    /// An axis of the sweep, and a measure.
    using PanelKey = std::pair<std::size_t, std::size_t>;

    void add(const PointResult& point, const Line& line, std::size_t measure,
             const popout::Estimate& value);

    const Study& study_;
    std::map<PanelKey, std::map<Line, std::map<double, Mean>>> means_;
};

}  // namespace cli
