// The paper's figures 5, 6 and 7, as means over seeds with 95% intervals.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "cli/comparator/training.hpp"
#include "cli/report/report.hpp"

namespace cli::comparator {

/// Seeds × records: each takes about 100 bytes.
inline constexpr std::size_t max_plotted_records = 10'000'000;

class MeanCurves {
public:
    MeanCurves(const Experiment& experiment, const Seeds& seeds);

    void add(const Training& training);

    /// Draws those that the trainings bear on, and writes each as a CSV too.
    void draw(Report& report) const;

private:
    using Value = std::function<double(const popout::CurvePoint&)>;

    struct Curve {
        std::size_t figure;
        std::string panel;
        std::string label;
        Value value;
        /// Record by record, and within a record seed by seed.
        std::vector<std::vector<double>> values;
    };

    [[nodiscard]] Series series_of(const Curve& curve) const;

    std::vector<double> times_;
    std::vector<Curve> curves_;
    std::string caption_;
};

}  // namespace cli::comparator
