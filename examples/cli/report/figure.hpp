// Figures, described as data and drawn by gnuplot.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cli {

enum class Mark : std::uint8_t {
    line_points,  ///< Joined points; intervals are whiskers.
    points,       ///< Intervals are whiskers.
    line,         ///< Intervals are a shaded band.
    bars,         ///< Side by side with the panel's other bars; intervals are whiskers.
    scatter       ///< Small translucent dots, for many values.
};

/// A value that is not finite leaves a gap.
struct Series {
    std::string label{};      ///< For the legend; empty for none.
    std::vector<double> x{};  ///< If empty, 0, 1, 2, …: the places of an axis's categories.
    std::vector<double> y{};
    std::vector<double> low{};  ///< The interval around each y, if any.
    std::vector<double> high{};
    Mark mark = Mark::line_points;
    bool dashed = false;  ///< Also makes points hollow: for a second model in the same colour.
    std::optional<std::size_t> colour{};  ///< In the palette; by default, its place in the panel.
};

struct Axis {
    std::string label{};
    std::optional<double> min{};
    std::optional<double> max{};
    bool log = false;
    std::vector<double> ticks{};            ///< By default, gnuplot's choice.
    std::vector<std::string> categories{};  ///< Names for the places 0, 1, 2, …
};

/// An item of a search display. As on a screen, y grows downwards.
struct DisplayBar {
    double x = 0;
    double y = 0;
    double orientation = 0;  ///< In degrees, clockwise from vertical.
    std::string colour{};    ///< "red", "green", "blue" and the like, or "#rrggbb". Otherwise grey.
    std::string label{};     ///< Under the bar.
    bool ringed = false;     ///< Marks the target.
};

/// Series on two axes or, if it has bars in `display`, a search display.
struct Panel {
    std::string title{};
    Axis x{};
    Axis y{};
    std::vector<Series> series{};
    std::optional<double> reference{};  ///< A level to mark across the panel, such as chance.
    bool diagonal = false;              ///< Marks y = x.
    std::vector<DisplayBar> display{};
};

/// Legends go under the panels: one for all if their series agree, or else one for each.
struct Figure {
    std::vector<Panel> panels{};
    std::size_t columns = 3;  ///< At most.
    double panel_width = 0;   ///< In pixels; by default, to suit the number of columns.
    double panel_height = 0;
};

/// A self-contained SVG document. Safe from any thread.
std::string render_svg(const Figure& figure);

/// Throws if gnuplot cannot be run. Call it before long work that ends in figures.
void require_gnuplot();

}  // namespace cli
