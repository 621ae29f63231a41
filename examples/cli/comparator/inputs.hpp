// Users' tables of patterns and of weights. docs/comparator.md describes both.
#pragma once

#include <filesystem>
#include <string>

#include "cli/io/csv_writer.hpp"
#include "cli/io/table_reader.hpp"
#include "popout/comparator/stimuli.hpp"
#include "popout/comparator/weights.hpp"

namespace cli::comparator {

struct PatternTable {
    popout::Stimuli stimuli;
    std::string file;
    bool has_frequencies = false;
    /// What was skipped or inferred, for the user. Each ends in a new line.
    std::string notes;
};

inline const std::vector<Names> pattern_columns{{"id"}, {"f1"}};
inline const std::vector<Names> weight_columns{{"matrix"}, {"row"}, {"column"}, {"value"}};

PatternTable read_patterns(TableReader table);

/// In the form that read_patterns takes.
void write_patterns(OutputFolder& out, const std::string& name, const popout::Stimuli& stimuli);

popout::ComparatorWeights read_weights(TableReader table, popout::WeightLayout layout);

}  // namespace cli::comparator
