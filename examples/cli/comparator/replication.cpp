#include "cli/comparator/replication.hpp"

#include <iostream>
#include <optional>

#include "cli/comparator/claims.hpp"
#include "cli/comparator/sections.hpp"

namespace cli::comparator {

void replicate(Report& report, std::uint64_t seed, std::size_t threads,
               const std::filesystem::path& characters) {
    const Seeds seeds{.first = (seed - 1) * usual_seeds + 1, .threads = threads};
    std::optional<PatternTable> table;
    std::optional<Experiment> real;
    if (!characters.empty()) {
        report.folder().protect(characters);
        table = read_patterns({characters, pattern_columns});
        std::cerr << table->notes;
        // Each participant saw 16 of the sets.
        real.emplace(Reading{.sets = std::min<std::size_t>(16, table->stimuli.sets().size())},
                     &*table);
    }

    report.section("Popov & Reder: similarity can help visual search");
    report.paragraph(
        "A network holds a sample in a gated memory and learns whether each candidate matches it. "
        "Each seed draws its own stimuli, frequent sets and initial weights.");
    const Evidence usual = report_experiment(report, Experiment({}), seeds);
    report_controls(report, seeds);
    if (real) {
        report.claim(real_features_claim(real->run("Comparator, real features", seeds), *table));
    } else {
        report.paragraph(
            "The claim about the characters' 270 real features is judged when their table is given "
            "with --characters.");
    }
    report_confound(report, usual);
}

}  // namespace cli::comparator
