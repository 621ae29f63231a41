// The tables that the comparator command writes about each seed.
#pragma once

#include <cstdint>
#include <vector>

#include "cli/comparator/training.hpp"
#include "cli/io/csv_writer.hpp"

namespace cli::comparator {

class SeedFiles {
public:
    /// Opens the files, so that one which would replace an input is refused before any training.
    SeedFiles(OutputFolder& out, const Experiment& experiment, bool all_weights);

    /// The first training's weights and stimuli are written too.
    void add(const Training& training);

private:
    void add_curves(const Training& training);

    OutputFolder& out_;
    std::vector<double> times_;
    bool all_weights_;
    bool first_ = true;
    OutputFile& weights_;
    CsvWriter pairs_;
    CsvWriter curves_;
    CsvWriter seeds_;
};

}  // namespace cli::comparator
