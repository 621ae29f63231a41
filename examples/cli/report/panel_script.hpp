// The gnuplot commands for the parts of a figure.
#pragma once

#include <cstddef>
#include <string>

#include "cli/report/figure.hpp"

namespace cli {

/// How the series at `index` in its panel is drawn, as gnuplot options.
struct Pen {
    Pen(const Series& series, std::size_t index);

    std::string colour;
    std::string translucent;
    std::string line;
    std::string point;
};

/// Draws a panel's series and axes.
void script_chart(std::string& script, const Panel& panel);

/// Draws a panel's search display, in a plotting area of this many pixels.
void script_display(std::string& script, const Panel& panel, double width, double height);

}  // namespace cli
