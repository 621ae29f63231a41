#include "cli/fit/curves.hpp"

#include <cmath>

#include <popout/experiment/estimate.hpp>

namespace cli {

void Curve::add(double x, double observed, double predicted) {
    if (std::isnan(observed) || std::isnan(predicted)) return;
    points_[x].observed.push_back(observed);
    points_[x].predicted.push_back(predicted);
}

void Curve::draw(Panel& panel, const std::string& label, std::size_t colour) const {
    if (points_.empty()) return;
    const std::string prefix = label.empty() ? "" : label + ", ";
    Series people{.label = prefix + "people", .mark = Mark::points, .colour = colour};
    Series model{.label = prefix + "model",
                 .mark = points_.size() > 1 ? Mark::line : Mark::points,
                 .dashed = points_.size() == 1,
                 .colour = colour};
    for (const auto& [x, point] : points_) {
        const popout::Estimate observed = popout::estimate(point.observed);
        people.x.push_back(x);
        people.y.push_back(observed.mean);
        people.low.push_back(observed.low);
        people.high.push_back(observed.high);
        model.x.push_back(x);
        model.y.push_back(popout::estimate(point.predicted).mean);
    }
    panel.series.insert(panel.series.end(), {people, model});
}

}  // namespace cli
