#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numbers>
#include <span>

#include "cli/io/names.hpp"
#include "cli/report/gnuplot.hpp"
#include "cli/report/panel_script.hpp"

namespace cli {
namespace {

/// Named colours take shades that colour-blind readers can tell apart.
std::string shade(const std::string& colour) {
    if (colour.size() == 7 && colour[0] == '#' &&
        colour.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string::npos) {
        return colour;
    }
    const std::map<std::string, std::string> shades{
        {"red", "#d5400a"},    {"green", "#009e73"},  {"blue", "#0072b2"}, {"yellow", "#e6c800"},
        {"orange", "#e69f00"}, {"purple", "#cc79a7"}, {"cyan", "#56b4e9"}, {"black", "#000000"}};
    const auto found = shades.find(name_key(colour));
    return found == shades.end() ? "#777777" : found->second;
}

/// The side of the largest squares, one on each bar, that do not overlap.
double cell_size(std::vector<DisplayBar> bars) {
    std::ranges::sort(bars, {}, &DisplayBar::x);
    double least = std::numeric_limits<double>::infinity();
    for (auto a = bars.begin(); a != bars.end(); ++a) {
        for (auto b = a + 1; b != bars.end() && b->x - a->x < least; ++b) {
            const double distance = std::max(b->x - a->x, std::abs(a->y - b->y));
            if (distance > 0) least = std::min(least, distance);
        }
    }
    return std::isfinite(least) ? least : 1;
}

}  // namespace

void script_display(std::string& script, const Panel& panel, double width, double height) {
    for (const DisplayBar& bar : panel.display) {
        popout::check_range("a bar's place or orientation", bar.x + bar.y + bar.orientation,
                            popout::any_finite);
    }
    const auto [leftmost, rightmost] = std::ranges::minmax(panel.display, {}, &DisplayBar::x);
    const auto [highest, lowest] = std::ranges::minmax(panel.display, {}, &DisplayBar::y);
    const double left = panel.x.min.value_or(leftmost.x);
    const double right = panel.x.max.value_or(rightmost.x);
    const double top = panel.y.min.value_or(highest.y);
    const double bottom = panel.y.max.value_or(lowest.y);

    // Everything below is in pixels from the panel's centre, so that angles are true.
    const double spacing = cell_size(panel.display);
    const double scale =
        std::min(width / (right - left + 1.2 * spacing), height / (bottom - top + 1.4 * spacing));
    const double cell = std::clamp(scale * spacing, 14.0, 70.0);
    const double half_length = 0.24 * cell;
    say(script, "unset logscale\nunset tics\nunset grid\nunset xlabel\nunset ylabel");
    say(script, "set border 15 lc rgb '#bbbbbb'");
    say(script, "set xrange [", -width / 2, ':', width / 2, "]\nset yrange [", -height / 2, ':',
        height / 2, ']');
    for (const DisplayBar& bar : panel.display) {
        const double x = scale * (bar.x - (left + right) / 2);
        const double y = scale * ((top + bottom) / 2 - bar.y) + 0.1 * cell;
        const double angle = bar.orientation * std::numbers::pi / 180;
        const double dx = half_length * std::sin(angle);
        const double dy = half_length * std::cos(angle);
        say(script, "set arrow from ", x - dx, ',', y - dy, " to ", x + dx, ',', y + dy,
            " nohead lw ", 0.11 * cell, " lc rgb '", shade(bar.colour), '\'');
        if (bar.ringed) {
            say(script, "set object circle at ", x, ',', y, " size ", 0.32 * cell,
                " fs empty border lc rgb '#222222' lw 1.2");
        }
        say(script, "set label ", gnuplot_string(bar.label), " at ", x, ',', y - 0.46 * cell,
            " center font ',", std::clamp(0.22 * cell, 6.0, 11.0), "' front");
    }
    say(script, "plot NaN");
}

}  // namespace cli
