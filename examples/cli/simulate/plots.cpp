#include "cli/simulate/plots.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "cli/simulate/tables.hpp"

namespace cli {
namespace {

using popout::DesignCell;
using popout::Estimate;
using popout::Summary;

constexpr const char* rt_label = "Correct RT (ms)";
constexpr const char* error_label = "Error rate";
constexpr std::array sweep_labels{"Slope (ms/item)", rt_label, error_label};
constexpr std::size_t max_plotted_values = 1000;
constexpr std::size_t max_categories = 40;

void add_point(Series& series, double x, const Estimate& y) {
    series.x.push_back(x);
    series.y.push_back(y.mean);
    series.low.push_back(y.low);
    series.high.push_back(y.high);
}

Series line_of(const Study& study, std::size_t condition, bool present) {
    return {.label = study.design.conditions[condition].name + (present ? "" : ", absent"),
            .dashed = !present,
            .colour = condition};
}

using Measure = Estimate (Summary::*)(const DesignCell&) const;

Panel by_set_size(const Study& study, const Summary& summary, Measure measure) {
    std::map<std::pair<std::size_t, bool>, Series> lines;
    std::set<double> sizes;
    for (const DesignCell& cell : summary.cells()) {
        if (cell.condition >= max_plotted_conditions) break;
        const auto line = lines.try_emplace({cell.condition, !cell.present},
                                            line_of(study, cell.condition, cell.present));
        add_point(line.first->second, static_cast<double>(cell.set_size), (summary.*measure)(cell));
        sizes.insert(static_cast<double>(cell.set_size));
    }
    Panel panel{.x = {.label = "Set size"}};
    if (sizes.size() <= 10) panel.x.ticks.assign(sizes.begin(), sizes.end());
    for (const auto& line : lines) panel.series.push_back(line.second);
    return panel;
}

Panel by_condition(const Study& study, const Summary& summary, Measure measure) {
    Panel panel{.series = {{.label = "present", .mark = Mark::points},
                           {.label = "absent", .mark = Mark::points, .dashed = true}}};
    for (const DesignCell& cell : summary.cells()) {
        if (cell.condition >= max_categories) break;
        panel.x.categories.resize(cell.condition + 1);
        panel.x.categories.back() = study.design.conditions[cell.condition].name;
        add_point(panel.series[cell.present ? 0 : 1], static_cast<double>(cell.condition),
                  (summary.*measure)(cell));
    }
    std::erase_if(panel.series, [](const Series& series) { return series.y.empty(); });
    if (panel.series.size() == 1 && !panel.series[0].dashed) panel.series[0].label.clear();
    return panel;
}

Panel by_repeats(const PointResult& point) {
    Panel panel{.x = {.label = "Repeats of the target's look"}, .y = {.label = rt_label}};
    Series& series = panel.series.emplace_back();
    for (std::size_t repeats = 0; repeats < RepeatTallies().size(); ++repeats) {
        panel.x.categories.push_back(popout::text(repeats));
        add_point(series, static_cast<double>(repeats), rt_after(point, repeats));
    }
    panel.x.categories.back() += '+';
    return panel;
}

bool makes_errors(const Study& study) { return study.model.response != "rank"; }

void entitle(Figure& figure, const Study& study) {
    if (study.title.empty() || figure.panels.empty()) return;
    // An empty title would start the other panels higher than the first.
    for (Panel& panel : figure.panels) panel.title = " ";
    figure.panels[0].title = study.title;
}

}  // namespace

Figure summary_figure(const Study& study, const PointResult& point) {
    const auto cells = point.summary.cells();
    const auto two_sizes = [](const DesignCell& a, const DesignCell& b) {
        return a.condition == b.condition && a.set_size != b.set_size;
    };
    const auto panel_of =
        std::ranges::adjacent_find(cells, two_sizes) == cells.end() ? by_condition : by_set_size;
    Figure figure;
    // A panel of one point says less than the curve over repeats that it averages.
    const bool with_cells = cells.size() > 1 || !has_sequences(study);
    if (with_cells) {
        figure.panels.push_back(panel_of(study, point.summary, &Summary::rt));
        figure.panels.back().y.label = rt_label;
    }
    if (with_cells && makes_errors(study)) {
        figure.panels.push_back(panel_of(study, point.summary, &Summary::error_rate));
        figure.panels.back().y = {.label = error_label, .min = 0};
    }
    if (has_sequences(study)) figure.panels.push_back(by_repeats(point));
    entitle(figure, study);
    return figure;
}

void SweepFigure::add(const PointResult& point) {
    const Summary& summary = point.summary;
    std::map<Line, std::vector<DesignCell>> lines;
    for (const DesignCell& cell : summary.cells()) {
        if (cell.condition >= max_plotted_conditions) break;
        lines[{cell.condition, cell.present}].push_back(cell);
    }
    for (const auto& entry : lines) {
        const Line& line = entry.first;
        const auto over_set_sizes = [&](double (popout::Tally::*measure)() const) {
            return summary.over_observers([&](std::size_t observer) {
                double sum = 0;
                for (const DesignCell& cell : entry.second) {
                    sum += (summary.tally(observer, cell).*measure)();
                }
                return sum / static_cast<double>(entry.second.size());
            });
        };
        add(point, line, 0, summary.slope(line.first, line.second));
        add(point, line, 1, over_set_sizes(&popout::Tally::rt));
        if (makes_errors(study_)) add(point, line, 2, over_set_sizes(&popout::Tally::error_rate));
    }
}

void SweepFigure::add(const PointResult& point, const Line& line, std::size_t measure,
                      const Estimate& value) {
    if (std::isnan(value.mean)) return;
    for (std::size_t axis = 0; axis < point.values.size(); ++axis) {
        if (study_.sweep.axes[axis].values.size() > max_plotted_values) continue;
        Mean& mean = means_[{axis, measure}][line][point.values[axis]];
        mean.sum = {mean.sum.mean + value.mean, value.low, value.high};
        mean.count += 1;
    }
}

Figure SweepFigure::figure() const {
    Figure figure{.columns = 0};
    for (const auto& [key, lines] : means_) {
        if (key.first == means_.begin()->first.first) ++figure.columns;
        Panel& panel = figure.panels.emplace_back();
        panel.x.label = study_.sweep.axes[key.first].name;
        if (study_.sweep.axes.size() > 1) panel.x.label += " (means over the rest of the sweep)";
        panel.y.label = sweep_labels.at(key.second);
        for (const auto& [line, means] : lines) {
            Series& series = panel.series.emplace_back(line_of(study_, line.first, line.second));
            // A mean over several points has no interval over observers.
            for (const auto& [x, mean] : means) {
                add_point(series, x,
                          mean.count == 1 ? mean.sum : Estimate{mean.sum.mean / mean.count});
            }
        }
    }
    entitle(figure, study_);
    return figure;
}

}  // namespace cli
