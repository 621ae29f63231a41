// Lays out a figure's panels and legends, in pixels from its top left corner.
#include "cli/report/figure.hpp"

#include <algorithm>
#include <stdexcept>

#include "cli/report/gnuplot.hpp"
#include "cli/report/panel_script.hpp"

namespace cli {
namespace {

constexpr double legend_row_height = 19;

struct Canvas {
    double width = 0;
    double height = 0;

    [[nodiscard]] std::string at(double x, double y) const {
        return popout::text("screen ", x / width, ", screen ", 1 - y / height);
    }
};

struct LegendEntry {
    const Series* series;
    Pen pen;
    double x = 0;
    double y = 0;
};

/// The labelled series, flowing from left to right in rows of the given width.
std::vector<LegendEntry> legend_of(const Panel& panel, double width) {
    std::vector<LegendEntry> entries;
    double x = 0;
    double y = legend_row_height / 2;
    for (std::size_t index = 0; index < panel.series.size(); ++index) {
        const Series& series = panel.series[index];
        if (series.label.empty()) continue;
        const double length = 44 + letter_width * static_cast<double>(series.label.size());
        if (x > 0 && x + length > width) {
            x = 0;
            y += legend_row_height;
        }
        entries.push_back({&series, Pen(series, index), x, y});
        x += length;
    }
    return entries;
}

double legend_height(const Panel& panel, double width) {
    const auto entries = legend_of(panel, width);
    return entries.empty() ? 0 : entries.back().y + legend_row_height;
}

bool same_legend(const Panel& a, const Panel& b) {
    return std::ranges::equal(legend_of(a, 0), legend_of(b, 0), [](const auto& x, const auto& y) {
        return x.series->label == y.series->label && x.series->mark == y.series->mark &&
               x.pen.line == y.pen.line;
    });
}

void script_legend(std::string& script, const std::vector<LegendEntry>& entries,
                   const Canvas& canvas, double left, double top) {
    for (const auto& [series, pen, x, y] : entries) {
        const auto at = [&, start = left + x, level = top + y](double offset) {
            return canvas.at(start + offset, level);
        };
        if (series->mark == Mark::line || series->mark == Mark::line_points) {
            // gnuplot gives all arrows of one colour the first one's dashes, so every arrow is
            // solid, and a dashed sample is two short ones.
            const double dash = series->dashed ? 6 : 12;
            for (const double from : {0.0, 24 - dash}) {
                say(script, "set arrow from ", at(from), " to ", at(from + dash),
                    " nohead lw 2 dt solid lc ", pen.colour);
            }
        }
        if (series->mark == Mark::bars) {
            say(script, "set object rect center ", at(14), " size screen ", 14 / canvas.width,
                ", screen ", 10 / canvas.height, " noclip fs solid ", series->dashed ? 0.4 : 1,
                " noborder fc ", pen.colour);
        } else if (series->mark != Mark::line) {
            say(script, "set label '' at ", at(12), " point ", pen.point, " front");
        }
        say(script, "set label ", gnuplot_string(series->label), " at ", at(29));
    }
}

void script_panel(std::string& script, const Panel& panel, const Canvas& canvas, double left,
                  double top, double width, double height) {
    const bool chart = panel.display.empty();
    double margin = chart ? 68 : 12;
    for (const std::string& name : panel.y.categories) {
        const double needed = 20 + letter_width * static_cast<double>(name.size());
        margin = std::max(margin, std::min(needed, width / 2));
    }
    const double inner_left = left + margin;
    const double inner_right = left + width - 14;
    const double inner_top = top + (panel.title.empty() ? 14 : 34);
    const double inner_bottom = top + height - (chart ? (panel.x.label.empty() ? 44 : 58) : 12);
    say(script, "set lmargin at screen ", inner_left / canvas.width);
    say(script, "set rmargin at screen ", inner_right / canvas.width);
    say(script, "set tmargin at screen ", 1 - inner_top / canvas.height);
    say(script, "set bmargin at screen ", 1 - inner_bottom / canvas.height);
    const double fitting_size =
        13 * (width - 20) / (1.1 * letter_width * static_cast<double>(panel.title.size() + 1));
    say(script, "set label ", gnuplot_string(panel.title), " at ", canvas.at(left + 12, top + 16),
        " font 'Helvetica Bold,", std::clamp(fitting_size, 8.0, 13.0), '\'');
    if (chart) {
        script_chart(script, panel, inner_right - inner_left);
    } else {
        script_display(script, panel, inner_right - inner_left, inner_bottom - inner_top);
    }
    say(script, "unset label\nunset arrow\nunset object");
}

}  // namespace

std::string render_svg(const Figure& figure) {
    const auto& panels = figure.panels;
    popout::check_range("the number of panels", panels.size(), popout::between(1, 1000));
    const std::size_t columns = std::clamp<std::size_t>(figure.columns, 1, panels.size());
    const std::size_t rows = (panels.size() + columns - 1) / columns;
    const double usual_width = columns == 1 ? 600 : columns == 2 ? 460 : 330;
    const double width = figure.panel_width > 0 ? figure.panel_width : usual_width;
    const double height = figure.panel_height > 0 ? figure.panel_height : 150 + 0.4 * width;

    const bool shared = std::ranges::all_of(
        panels, [&](const Panel& panel) { return same_legend(panel, panels[0]); });
    constexpr double indent = 40;
    Canvas canvas{width * static_cast<double>(columns)};
    const double legend_width = (shared ? canvas.width : width) - indent;
    double legend = 0;
    for (const Panel& panel : panels) legend = std::max(legend, legend_height(panel, legend_width));
    const double row_height = height + (shared ? 0 : legend);
    canvas.height = row_height * static_cast<double>(rows) + (shared ? legend : 0);

    std::string script;
    say(script, "set encoding utf8\nset terminal svg size ", static_cast<int>(canvas.width), ',',
        static_cast<int>(canvas.height), " noenhanced font 'Helvetica,12' background 'white'");
    say(script,
        "unset key\nset errorbars 0.6\nset pointintervalbox 0.01\nset clip two\nset multiplot");
    for (std::size_t i = 0; i < panels.size(); ++i) {
        const std::size_t row = i / columns;
        const double left = width * static_cast<double>(i % columns);
        const double top = row_height * static_cast<double>(row);
        if (!shared || i + 1 == panels.size()) {
            script_legend(script, legend_of(panels[i], legend_width), canvas,
                          indent + (shared ? 0 : left), top + height);
        }
        script_panel(script, panels[i], canvas, left, top, width, height);
    }
    say(script, "unset multiplot");

    std::string svg = run_gnuplot(script);
    if (svg.find("</svg>") == std::string::npos) {
        throw std::runtime_error("gnuplot left a figure unfinished; is the temporary folder full?");
    }
    return svg;
}

void require_gnuplot() { run_gnuplot(""); }

}  // namespace cli
