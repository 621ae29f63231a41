#include "cli/comparator/sections.hpp"

#include <array>
#include <cmath>

#include "cli/comparator/claims.hpp"
#include "cli/comparator/mean_curves.hpp"

namespace cli::comparator {

Evidence report_experiment(Report& report, const Experiment& experiment, const Seeds& seeds,
                           const std::function<void(const Training&)>& visit) {
    MeanCurves curves(experiment, seeds);
    Evidence evidence = experiment.run("Comparator", seeds, [&](const Training& training) {
        curves.add(training);
        if (visit) visit(training);
    });
    curves.draw(report);
    report.paragraph(
        "Brackets hold 95% intervals. A reversal is accuracy at high similarity 0.02 or more below "
        "that at low for three records in a row, and later as far above it for three. Shuffling "
        "the sets' similarity labels shows how often chance alone gives one.");
    for (const Claim& claim : simulation_claims(evidence)) report.claim(claim);

    const Reading& reading = experiment.reading();
    const bool by_similarity = evidence.has(&Findings::reverses);
    const bool by_frequency = evidence.has(&Findings::frequent_better);
    if (reading.hidden.empty() && by_similarity) report.claim(no_hidden_layers_claim(evidence));
    if (reading.final_feedback && by_frequency) report.claim(final_response_claim(evidence));
    const PatternTable* table = experiment.table();
    constexpr std::size_t features_of_a_character = 270;
    if (table != nullptr && table->stimuli.width() == features_of_a_character && by_similarity &&
        by_frequency) {
        report.claim(real_features_claim(evidence, *table));
    }
    return evidence;
}

void report_controls(Report& report, const Seeds& seeds) {
    report.claim(no_hidden_layers_claim(
        Experiment({.hidden = {}}).run("Comparator, no hidden layers", seeds)));
    // One answer a trial teaches more slowly than three, so it and its control train for longer.
    constexpr std::uint64_t updates = 12'000;
    const Evidence proposed = Experiment({.final_feedback = true, .updates = updates})
                                  .run("Comparator, final response", seeds);
    const Evidence control = Experiment({.updates = updates}).run("Comparator, its control", seeds);
    report.claim(final_response_claim(proposed, &control));
}

void report_confound(Report& report, const Evidence& evidence) {
    constexpr std::array names{"the dissimilar sets", "neither", "the similar sets"};
    std::array<Evidence, names.size()> groups;
    for (const Findings& seed : evidence.seeds()) {
        if (std::isnan(seed.confound)) continue;
        groups[seed.confound < -0.375 ? 0 : seed.confound > 0.375 ? 2 : 1].add(seed);
    }
    std::vector<std::vector<TableCell>> rows;
    for (std::size_t i = 0; i < groups.size(); ++i) {
        const Evidence& group = groups[i];
        if (group.seeds().empty()) continue;
        rows.push_back({names[i], popout::text(group.seeds().size()),
                        group.describe(&Findings::similarity_effect),
                        group.describe(&Findings::hidden2_reverses),
                        group.describe(&Findings::reverses)});
    }
    if (rows.size() < 2) return;
    report.subsection("Frequency confounds a single run");
    report.paragraph(
        "The frequent sets are drawn at random, so in some runs more of them are among the similar "
        "sets, and in others among the dissimilar: by two or more of four, in the rows below.");
    report.table({"More often frequent", "Seeds", "Final accuracy, high less low similarity",
                  "Hidden 2 reverses", "The effect reverses"},
                 rows);
}

}  // namespace cli::comparator
