#include <iostream>
#include <optional>

#include "cli/comparator/options.hpp"
#include "cli/comparator/sections.hpp"
#include "cli/comparator/seed_files.hpp"
#include "cli/comparator/sweep.hpp"

namespace cli::comparator {
namespace {

void run_reading(Report& report, const Options& options, const Experiment& experiment,
                 const Seeds& seeds) {
    SeedFiles files(report.folder(), experiment, options.all_weights);
    const Evidence evidence = report_experiment(
        report, experiment, seeds, [&](const Training& training) { files.add(training); });
    if (experiment.reading() == Reading{} && options.patterns.empty() && options.weights.empty()) {
        report_controls(report, seeds);
    }
    report_confound(report, evidence);
    for (const Claim& claim : report.claims()) {
        std::cout << verdict_name(claim.verdict) << '\t' << claim.claim << ": " << claim.measured
                  << '\n';
    }
    if (evidence.diverged() > 0) {
        std::cerr
            << evidence.diverged() << " of " << seeds.count
            << " trainings diverged. They are counted in every figure, and marked in seeds.csv.\n";
    }
}

}  // namespace

void run_comparator(const Options& options) {
    // Given weights leave a seed little to vary.
    const Seeds seeds{options.seed,
                      options.seeds.value_or(options.weights.empty() ? usual_seeds : 1),
                      options.threads};
    popout::check_range("--seeds", seeds.count, popout::between(1, max_seeds));
    popout::check_range("--confirm", options.confirm, popout::between(0, max_seeds));
    const bool sweeps = !options.sweep.empty() || !options.readings.empty();
    if (options.confirm > 0 && !sweeps) popout::refuse("--confirm needs --sweep or --readings");
    if (options.all_weights && sweeps)
        popout::refuse("a sweep keeps no weights, so --all-weights cannot go with it");

    Reading reading;
    std::string flags;
    for (const Assignment& assignment : options.assignments) {
        reading.apply(assignment);
        flags += popout::text(" --", assignment.name, ' ', assignment.value);
    }
    std::optional<PatternTable> patterns;
    if (!options.patterns.empty()) {
        patterns = read_patterns({options.patterns, pattern_columns});
        std::cerr << patterns->notes;
        if (!patterns->has_frequencies && !reading.frequent && !sweeps) {
            std::cerr << patterns->file
                      << ": there is no column 'frequency', so each seed makes half of the sets "
                         "frequent\n";
        }
        flags += " --patterns " + options.patterns.string();
    }
    if (!options.weights.empty()) flags += " --weights " + options.weights.string();
    if (!options.weights.empty() && !patterns) {
        std::cerr << "Each seed draws its own patterns. To resume a training, give its stimuli.csv "
                     "as --patterns.\n";
    }
    const PatternTable* table = patterns ? &*patterns : nullptr;

    require_gnuplot();
    OutputFolder out(options.out, {options.patterns, options.weights, options.readings});
    Report report(out,
                  sweeps ? "The gated comparator: a sweep over readings" : "The gated comparator",
                  popout::text("Popov & Reder's network, on ", seeds.describe(),
                               flags.empty() ? "" : ", with", flags, '.'));
    if (sweeps) {
        run_sweep(report, options, reading, table, seeds);
    } else {
        run_reading(report, options, Experiment(reading, table, options.weights), seeds);
    }
    const char* page = sweeps ? "sweep.html" : "comparator.html";
    report.finish(page);
    out.commit();
    std::cout << "Open " << (out.path() / page).string() << '\n';
}

}  // namespace cli::comparator
