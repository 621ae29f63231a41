#include "cli/comparator/sweep.hpp"

#include <algorithm>
#include <cmath>
#include <iostream>
#include <optional>
#include <stdexcept>
#include <utility>

#include "cli/comparator/claims.hpp"
#include "cli/comparator/readings.hpp"
#include "cli/io/names.hpp"

namespace cli::comparator {
namespace {

struct SweepRow {
    NamedReading named;
    Seeds seeds;
    Evidence evidence{};
    bool confirms = false;

    [[nodiscard]] std::string label() const {
        return (confirms ? "fresh seeds: " : "") + named.name;
    }
    /// None if a reversal could not have been seen.
    [[nodiscard]] std::optional<Verdict> verdict() const {
        if (!evidence.has(&Findings::reverses)) return std::nullopt;
        return reversal_verdict(evidence);
    }
    [[nodiscard]] std::string verdict_text() const {
        const std::optional<Verdict> judged = verdict();
        return std::string(judged ? verdict_name(*judged) : "NA");
    }
};

void write_sweep(OutputFolder& out, const std::vector<SweepRow>& rows) {
    Names header{"reading", "confirmation", "first_seed", "seeds", "verdict"};
    for (const Measure& measure : measures()) {
        for (const char* suffix : {"", "_low", "_high"})
            header.push_back(popout::text(measure.name, suffix));
    }
    CsvWriter csv(out, "sweep.csv", header);
    for (const SweepRow& row : rows) {
        csv.add(row.named.name, row.confirms, row.seeds.first, row.seeds.count, row.verdict_text());
        for (const Measure& measure : measures()) {
            const auto [mean, low, high] = row.evidence[measure.member];
            csv.add(mean, low, high);
        }
        csv.row();
    }
}

/// A reading to a line, from the top, so that its name has room.
Figure sweep_figure(const std::vector<SweepRow>& rows) {
    Panel panel{.title = "How often the similarity effect reverses",
                .x = {"Share of seeds (%)", 0, 100}};
    Series reverses{.label = "true labels, with 95% interval", .mark = Mark::points, .colour = 0};
    Series shuffled{.label = "shuffled labels", .mark = Mark::points, .dashed = true, .colour = 1};
    Series intervals{.mark = Mark::line, .colour = 0};
    for (const SweepRow& row : rows) {
        const auto place = static_cast<double>(rows.size() - 1 - panel.y.categories.size());
        panel.y.categories.insert(panel.y.categories.begin(), row.label());
        const auto [mean, low, high] = row.evidence[&Findings::reverses];
        reverses.x.push_back(100 * mean);
        reverses.y.push_back(place);
        shuffled.x.push_back(100 * row.evidence[&Findings::shuffled].mean);
        shuffled.y.push_back(place);
        intervals.x.insert(intervals.x.end(), {100 * low, 100 * high, popout::missing});
        intervals.y.insert(intervals.y.end(), 3, place);
    }
    panel.series = {intervals, reverses, shuffled};
    return {.panels = {panel},
            .panel_width = 860,
            .panel_height = 120 + 20 * static_cast<double>(rows.size())};
}

void show_sweep(Report& report, const std::vector<SweepRow>& rows) {
    std::vector<std::vector<TableCell>> cells;
    for (const SweepRow& row : rows) {
        const Evidence& evidence = row.evidence;
        auto& line = cells.emplace_back(
            std::vector<TableCell>{row.label(), popout::text(evidence.diverged())});
        for (const auto member :
             {&Findings::learned, &Findings::reverses, &Findings::shuffled, &Findings::opposite,
              &Findings::hidden2_reverses, &Findings::similarity_effect}) {
            line.emplace_back(evidence.describe(member));
        }
        line.emplace_back(row.verdict_text(), row.verdict());
        std::cout << row.verdict_text() << '\t' << row.label() << ": reverses in "
                  << evidence.describe(&Findings::reverses) << ", shuffled "
                  << evidence.describe(&Findings::shuffled) << ", " << evidence.diverged()
                  << " diverged\n";
    }
    report.figure("sweep", sweep_figure(rows));
    report.table({"Reading", "Diverged", "Learned", "Reverses", "Shuffled", "Opposite",
                  "Hidden 2 reverses", "Final effect", "Reversal"},
                 cells);
    if (std::ranges::all_of(rows, [](const SweepRow& row) { return row.verdict().has_value(); })) {
        return;
    }
    const std::string why = popout::text(
        "NA: a reversal shows only with both high and low similarity, and at least ",
        2 * popout::ReversalCriterion{}.records, " records; see --updates and --record-every.");
    report.paragraph(why);
    std::cerr << why << '\n';
}

}  // namespace

void run_sweep(Report& report, const Options& options, const Reading& base,
               const PatternTable* table, const Seeds& seeds) {
    const auto experiment_for = [&](const NamedReading& named) {
        try {
            return Experiment(named.reading, table, options.weights);
        } catch (const std::invalid_argument& error) {
            popout::refuse("reading ", quote(named.name), ": ", std::string(error.what()));
        }
    };
    std::vector<SweepRow> rows;
    for (const NamedReading& named : list_readings(options, base)) {
        experiment_for(named);  // So that a bad reading is refused before any is trained.
        rows.push_back({named, seeds});
    }
    const auto train = [&](SweepRow& row) {
        row.evidence = experiment_for(row.named).run(row.label(), row.seeds);
    };
    std::ranges::for_each(rows, train);
    report.paragraph(popout::text("Each reading was trained on ", seeds.describe(),
                                  ", none dropped. Brackets hold 95% intervals."));

    if (options.confirm > 0) {
        const auto best = std::ranges::max_element(rows, {}, [](const SweepRow& row) {
            return std::fmax(row.evidence[&Findings::beyond_chance].mean, -1);
        });
        const Seeds fresh{seeds.first + seeds.count, options.confirm, seeds.threads};
        rows.push_back({best->named, fresh, {}, true});
        train(rows.back());
        report.paragraph(popout::text(
            "The best of many readings looks better than it is, so it was trained again on ",
            fresh.describe(), ": the last row."));
    }
    write_sweep(report.folder(), rows);
    show_sweep(report, rows);
}

}  // namespace cli::comparator
