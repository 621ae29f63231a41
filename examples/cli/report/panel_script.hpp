// The gnuplot commands for the parts of a figure.
#pragma once

#include <cstddef>
#include <string>

#include "cli/report/figure.hpp"

namespace cli {

/// In pixels, on average, at the figures' usual font size.
inline constexpr double letter_width = 6.6;

/// How the series at `index` in its panel is drawn, as gnuplot options.
struct Pen {
    Pen(const Series& series, std::size_t index);

    std::string colour;
    std::string translucent;
    std::string line;
    std::string point;
};

/// Draws a panel's series and axes, in a plotting area this many pixels wide.
void script_chart(std::string& script, const Panel& panel, double width);

/// Draws a panel's search display, in a plotting area of this many pixels.
void script_display(std::string& script, const Panel& panel, double width, double height);

}  // namespace cli
