// The CSV files of a simulation. Every row starts with the values of the sweep's axes.
#pragma once

#include <optional>

#include "cli/io/csv_writer.hpp"
#include "cli/simulate/run_sweep.hpp"

namespace cli {

/// Whether the target's look can change within a block, so that repeats are worth reporting.
bool has_sequences(const Study& study);

/// Mean correct RT over observers, after that many repeats.
popout::Estimate rt_after(const PointResult& point, std::size_t repeats);

class SimulationTables {
public:
    SimulationTables(OutputFolder& out, const Study& study, bool keep_trials);

    void write_trials(std::span<const double> values, std::size_t observer,
                      std::span<const TrialRow> rows);
    void write_point(const PointResult& point);

private:
    [[nodiscard]] Names header(const Names& columns) const;
    void write_cell(const PointResult& point, const popout::DesignCell& cell);
    void write_slopes(const PointResult& point);

    const Study& study_;
    CsvWriter summary_;
    CsvWriter slopes_;
    std::optional<CsvWriter> trials_;
    std::optional<CsvWriter> repeats_;
};

}  // namespace cli
