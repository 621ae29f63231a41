// A figure in the report, with its numbers beside it as CSV.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/figures/sample.hpp"
#include "cli/report/report.hpp"

namespace cli {

inline constexpr const char* first_paper = "Mozer & Baldwin (2007)";

/// Adds the sample's mean and 95% interval at x.
void add_point(Series& series, double x, const Sample& sample);

/// Gives every panel the same range of y.
void share_y_axis(Figure& figure);

/// What the CSV calls a figure's panels, series and axes.
struct ColumnNames {
    std::string panel;
    std::string series;
    std::string x;
    std::string y;
};

/// Draws the figure, and writes NAME.svg and NAME.csv, which has a row for each point.
void publish(Report& report, const std::string& name, const Figure& figure,
             const ColumnNames& columns, std::string_view caption);

}  // namespace cli
