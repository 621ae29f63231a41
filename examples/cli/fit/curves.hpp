// Data beside the model, as means over people.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "cli/report/figure.hpp"

namespace cli {

/// Each point gathers one observed and one predicted value from each person.
class Curve {
public:
    struct Point {
        std::vector<double> observed;
        std::vector<double> predicted;
    };

    /// A pair with a missing value is left out.
    void add(double x, double observed, double predicted);

    [[nodiscard]] const std::map<double, Point>& points() const { return points_; }

    /// People are points with 95% intervals, and the model a line of the same colour.
    void draw(Panel& panel, const std::string& label, std::size_t colour) const;

private:
    std::map<double, Point> points_;
};

}  // namespace cli
