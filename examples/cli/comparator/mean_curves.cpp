#include "cli/comparator/mean_curves.hpp"

#include <array>
#include <cmath>
#include <utility>

#include "cli/io/csv_writer.hpp"

namespace cli::comparator {
namespace {

constexpr std::size_t first_figure = 5;
constexpr std::array figure_topics{"The match unit by frequency.",
                                   "The match unit by similarity, and the effect that the paper "
                                   "sees change sign near update 2,300.",
                                   "The distance from sample to distractor in each hidden layer, "
                                   "by their similarity in the input."};
constexpr auto effect_panel = "High less low similarity";

Panel empty_panel(std::size_t figure, const std::string& title, const std::vector<double>& times) {
    Panel panel{.title = title, .x = {.label = "Weight updates"}, .y = {"Match unit", 0, 1}};
    // Left to itself, gnuplot crowds the ticks of a narrow panel.
    for (const double part : {0.0, 0.25, 0.5, 0.75, 1.0}) {
        panel.x.ticks.push_back(std::round(std::lerp(times.front(), times.back(), part)));
    }
    if (figure == 7) panel.y = {.label = "Euclidean distance", .min = 0};
    if (title == effect_panel) {
        panel.y = {.label = "Difference in accuracy"};
        panel.reference = 0;
    }
    return panel;
}

void write_points(OutputFolder& out, const std::string& name, const Figure& figure) {
    CsvWriter csv(out, name + ".csv", {"panel", "series", "updates", "mean", "low", "high"});
    for (const Panel& panel : figure.panels) {
        for (const Series& series : panel.series) {
            for (std::size_t i = 0; i < series.x.size(); ++i) {
                csv.row(panel.title, series.label, static_cast<std::uint64_t>(series.x[i]),
                        series.y[i], series.low[i], series.high[i]);
            }
        }
    }
}

}  // namespace

MeanCurves::MeanCurves(const Experiment& experiment, const Seeds& seeds)
    : times_(experiment.record_times()),
      caption_(
          popout::text(" Means over ", seeds.describe(), ", none dropped, with 95% intervals.")) {
    if (times_.size() * seeds.count > max_plotted_records) {
        popout::refuse(seeds.count, " seeds of ", times_.size(),
                       " records are more than the limit of ", max_plotted_records,
                       "; raise record-every");
    }
    using popout::ComparatorScores;
    using Point = popout::CurvePoint;
    const auto plot = [&](std::size_t figure, std::string panel, const char* label, Value value) {
        curves_.push_back({figure, std::move(panel), label, std::move(value),
                           std::vector<std::vector<double>>(times_.size())});
    };
    for (const auto unit : {&ComparatorScores::target, &ComparatorScores::distractor}) {
        const char* panel = unit == &ComparatorScores::target ? "Targets" : "Distractors";
        plot(5, panel, "high frequency", [unit](const Point& at) { return at.frequent.*unit; });
        plot(5, panel, "low frequency", [unit](const Point& at) { return at.rare.*unit; });
        plot(6, panel, "high similarity", [unit](const Point& at) { return at.similar.*unit; });
        plot(6, panel, "low similarity", [unit](const Point& at) { return at.dissimilar.*unit; });
    }
    plot(6, effect_panel, "difference",
         [](const Point& at) { return at.similar.accuracy() - at.dissimilar.accuracy(); });
    for (std::size_t layer = 0; layer < experiment.reading().hidden.size(); ++layer) {
        const std::string panel = popout::text("Hidden ", layer + 1);
        plot(7, panel, "high similarity",
             [layer](const Point& at) { return at.similar_distances[layer]; });
        plot(7, panel, "low similarity",
             [layer](const Point& at) { return at.dissimilar_distances[layer]; });
    }
}

void MeanCurves::add(const Training& training) {
    for (Curve& curve : curves_) {
        for (std::size_t record = 0; record < times_.size(); ++record) {
            curve.values[record].push_back(curve.value(training.curves.points()[record]));
        }
    }
}

Series MeanCurves::series_of(const Curve& curve) const {
    Series series{
        .label = curve.label, .x = times_, .mark = times_.size() > 1 ? Mark::line : Mark::points};
    if (curve.panel == effect_panel) series.colour = 6;
    for (const std::vector<double>& seeds : curve.values) {
        const popout::Estimate estimate = popout::estimate(seeds);
        series.y.push_back(estimate.mean);
        series.low.push_back(estimate.low);
        series.high.push_back(estimate.high);
    }
    return series;
}

void MeanCurves::draw(Report& report) const {
    for (std::size_t number = first_figure; number < first_figure + figure_topics.size();
         ++number) {
        Figure figure;
        for (const Curve& curve : curves_) {
            if (curve.figure != number) continue;
            Series series = series_of(curve);
            if (std::isnan(series.y.front())) continue;
            if (figure.panels.empty() || figure.panels.back().title != curve.panel) {
                figure.panels.push_back(empty_panel(number, curve.panel, times_));
            }
            figure.panels.back().series.push_back(std::move(series));
        }
        if (figure.panels.empty()) continue;
        const std::string name = popout::text("comparator_figure", number);
        write_points(report.folder(), name, figure);
        report.figure(
            name, figure,
            popout::text("Figure ", number, ". ", figure_topics[number - first_figure], caption_));
    }
}

}  // namespace cli::comparator
