#include "cli/figures/publish.hpp"

#include <algorithm>
#include <cmath>

#include "cli/io/csv_writer.hpp"

namespace cli {

void add_point(Series& series, double x, const Sample& sample) {
    const popout::Estimate value = popout::estimate(sample);
    series.x.push_back(x);
    series.y.push_back(value.mean);
    series.low.push_back(value.low);
    series.high.push_back(value.high);
}

void share_y_axis(Figure& figure) {
    double least = popout::missing;
    double most = popout::missing;
    for (const Panel& panel : figure.panels) {
        for (const Series& series : panel.series) {
            for (const double low : series.low) least = std::fmin(least, low);
            for (const double high : series.high) most = std::fmax(most, high);
        }
    }
    if (!(least < most)) return;
    const double margin = 0.05 * (most - least);
    for (Panel& panel : figure.panels) {
        panel.y.min = panel.y.min.value_or(least - margin);
        panel.y.max = most + margin;
    }
}

void publish(Report& report, const std::string& name, const Figure& figure,
             const ColumnNames& columns, std::string_view caption) {
    report.figure(name, figure, caption);
    CsvWriter csv(report.folder(), name + ".csv",
                  {columns.panel, columns.series, columns.x, columns.y, "low", "high"});
    for (const Panel& panel : figure.panels) {
        for (const Series& series : panel.series) {
            for (std::size_t i = 0; i < series.y.size(); ++i) {
                csv.add(panel.title, series.label);
                if (panel.x.categories.empty()) {
                    csv.add(series.x.at(i));
                } else {
                    csv.add(panel.x.categories.at(i));
                }
                csv.row(series.y[i], series.low.at(i), series.high.at(i));
            }
        }
    }
}

}  // namespace cli
