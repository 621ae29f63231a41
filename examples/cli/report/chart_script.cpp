#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "cli/report/gnuplot.hpp"
#include "cli/report/panel_script.hpp"

namespace cli {
namespace {

using popout::text;

/// Okabe and Ito's colours, which colour-blind readers can tell apart; yellow is darkened.
constexpr std::array palette{"0072b2", "d55e00", "009e73", "cc79a7",
                             "e69f00", "56b4e9", "333333", "a89c10"};

/// Filled circle, square, triangles and diamond. The type before each is its hollow form.
constexpr std::array point_types{7, 5, 9, 13, 11};

double x_at(const Series& series, std::size_t i) {
    return series.x.empty() ? static_cast<double>(i) : series.x[i];
}

void check_lengths(const Series& series) {
    const auto fits = [&](const auto& values) {
        return values.empty() || values.size() == series.y.size();
    };
    if (!fits(series.x) || !fits(series.low) || series.low.size() != series.high.size()) {
        popout::refuse("the series '", series.label, "' has columns of different lengths");
    }
}

/// The values that an axis has to show.
struct Extent {
    bool log = false;
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();

    void include(double value) {
        if (!std::isfinite(value) || (log && value <= 0)) return;
        low = std::min(low, log ? std::log10(value) : value);
        high = std::max(high, log ? std::log10(value) : value);
    }
};

void script_axis(std::string& script, char name, const Axis& axis, Extent extent, bool from_zero) {
    if (axis.min) extent.include(*axis.min);
    if (axis.max) extent.include(*axis.max);
    if (!axis.categories.empty()) {
        extent.include(-0.4);
        extent.include(static_cast<double>(axis.categories.size()) - 0.6);
    }
    if (extent.low > extent.high) extent.include(1);
    const double span = extent.high - extent.low;
    const double size = std::max(std::abs(extent.low), std::abs(extent.high));
    const double margin = span > 1e-9 * size ? 0.05 * span : std::max(0.1 * size, 0.5);
    const auto end = [&](double value) { return axis.log ? std::pow(10, value) : value; };
    const double low = from_zero && extent.low == 0 ? 0 : extent.low - margin;
    say(script, "set ", name, "range [", axis.min.value_or(end(low)), ':',
        axis.max.value_or(end(extent.high + margin)), ']');
    say(script, axis.log ? "set" : "unset", " logscale ", name);
    say(script, "set ", name, "label ", gnuplot_string(axis.label),
        name == 'y' ? " offset 1,0" : " offset 0,0.7");

    std::string ticks;
    for (const double tick : axis.ticks) ticks += text(',', tick);
    for (std::size_t i = 0; i < axis.categories.size(); ++i) ticks += text(",'' ", i);
    say(script, "set ", name, "tics out nomirror scale 0.5,0 format '%g' ",
        name == 'y' ? "offset 0.4,0 " : "offset 0,0.2 ",
        ticks.empty() ? "autofreq" : text('(', ticks.substr(1), ')'));
}

/// As labels, since gnuplot cuts a tick's text short and reads it as a printf format. Names that
/// would collide break into two lines, and then shrink.
void script_categories(std::string& script, std::vector<std::string> names, double width) {
    const double room = width / letter_width / static_cast<double>(names.size());
    double longest = room;
    for (std::string& name : names) {
        std::size_t line = name.size();
        const std::size_t space = std::min(name.find(' ', line / 2), name.rfind(' '));
        if (static_cast<double>(line) > room && space != std::string::npos) {
            name[space] = '\n';
            line = std::max(space, line - space - 1);
        }
        longest = std::max(longest, static_cast<double>(line));
    }
    for (std::size_t i = 0; i < names.size(); ++i) {
        say(script, "set label ", gnuplot_string(names[i]), " at first ", i,
            ", graph 0 center offset 0,-0.8 font ',", std::max(11 * room / longest, 6.0), '\'');
    }
}

/// The least step between bars' places, which a group of bars shares.
double bar_spacing(const Panel& panel) {
    double least = std::numeric_limits<double>::infinity();
    for (const Series& series : panel.series) {
        for (std::size_t i = 1; series.mark == Mark::bars && i < series.y.size(); ++i) {
            const double step = std::abs(x_at(series, i) - x_at(series, i - 1));
            if (step > 0) least = std::min(least, step);
        }
    }
    return std::isfinite(least) ? least : 1;
}

/// The items of a plot command that draw the data block, each with a comma before it.
std::string layers(const Series& series, const Pen& pen, const std::string& block,
                   double bar_width) {
    const std::string from = text(", ", block, " using ");
    const std::string whiskers =
        series.low.empty() ? "" : text(from, "1:2:3:4 with yerrorbars pt -1 lw 1.2 lc ");
    const std::string intervals = whiskers.empty() ? "" : whiskers + pen.colour;
    std::string line = text(from, "1:2 with lines ", pen.line);
    const std::string points = text(from, "1:2 with points ", pen.point);
    switch (series.mark) {
        case Mark::line_points:
            return intervals + line + points;
        case Mark::points:
            return intervals + points;
        case Mark::line:
            if (series.low.empty()) return line;
            return text(from, "1:3:4 with filledcurves fs transparent solid 0.2 noborder lc ",
                        pen.colour, line);
        case Mark::bars:
            return text(from, "1:2:(", bar_width, ") with boxes fs solid ", series.dashed ? 0.4 : 1,
                        " noborder lc ", pen.colour,
                        whiskers.empty() ? "" : whiskers + "rgb '#222222'");
        case Mark::scatter:
            break;
    }
    return text(from, "1:2 with points pt 7 ps 0.4 lc ", pen.translucent);
}

}  // namespace

Pen::Pen(const Series& series, std::size_t index) {
    const std::size_t choice = series.colour.value_or(index);
    colour = text("rgb '#", palette[choice % palette.size()], '\'');
    translucent = text("rgb '#80", palette[choice % palette.size()], '\'');
    line = text("lw 2 dt ", series.dashed ? "(5,4)" : "solid", " lc ", colour);
    point = text("pt ", point_types[choice % point_types.size()] - (series.dashed ? 1 : 0),
                 " ps 0.75 lc ", colour);
}

void script_chart(std::string& script, const Panel& panel, double width) {
    std::ranges::for_each(panel.series, check_lengths);
    const auto bars =
        static_cast<double>(std::ranges::count(panel.series, Mark::bars, &Series::mark));
    const double bar_width = 0.8 * bar_spacing(panel) / std::max(bars, 1.0);
    double bar_place = (1 - bars) / 2;
    Extent across{panel.x.log};
    Extent up{panel.y.log};
    if (bars > 0) up.include(0);

    const char* guide = " with lines dt (2,4) lc rgb '#777777'";
    std::string plot = "plot NaN";
    if (panel.diagonal) plot += text(", x", guide);
    if (panel.reference) {
        plot += text(", ", *panel.reference, guide);
        up.include(*panel.reference);
    }
    for (std::size_t index = 0; index < panel.series.size(); ++index) {
        const Series& series = panel.series[index];
        if (series.y.empty()) continue;
        const bool is_bars = series.mark == Mark::bars;
        const double shift = is_bars ? bar_width * bar_place++ : 0;
        const std::string block = text("$series", index);
        say(script, block, " << END");
        for (std::size_t i = 0; i < series.y.size(); ++i) {
            const double x = x_at(series, i) + shift;
            const double y = series.y[i];
            const bool bounded =
                !series.low.empty() && std::isfinite(series.low[i] + series.high[i]);
            const double low = bounded ? series.low[i] : y;
            const double high = bounded ? series.high[i] : y;
            say(script,
                std::isfinite(x + y) ? text(x, ' ', y, ' ', low, ' ', high) : "NaN NaN NaN NaN");
            for (const double side : {-0.5, 0.5})
                across.include(is_bars ? x + side * bar_width : x);
            for (const double value : {y, low, high}) up.include(value);
        }
        say(script, "END");
        plot += layers(series, Pen(series, index), block, 0.92 * bar_width);
    }
    script_axis(script, 'x', panel.x, across, false);
    script_axis(script, 'y', panel.y, up, bars > 0 && !panel.y.log);
    if (!panel.x.categories.empty()) script_categories(script, panel.x.categories, width);
    for (std::size_t i = 0; i < panel.y.categories.size(); ++i) {
        say(script, "set label ", gnuplot_string(panel.y.categories[i]), " at graph 0, first ", i,
            " right offset -1,0 font ',10'");
    }
    say(script, "set border 3 back lc rgb '#555555'\nset grid ytics lt 1 lc rgb '#e6e6e6'");
    say(script, plot);
}

}  // namespace cli
