#include <array>
#include <utility>

#include "cli/figures/publish.hpp"
#include "cli/figures/robustness.hpp"
#include "cli/figures/sections.hpp"
#include "cli/io/csv_writer.hpp"
#include "cli/io/numbers.hpp"
#include "cli/io/progress.hpp"

namespace cli {
namespace {

constexpr std::size_t sweep_observers = 8;
constexpr std::size_t sweep_trials = 200;
constexpr double similar_correlation = 0.95;

struct PriorCounts {
    double mu;
    double nu;

    [[nodiscard]] std::string name() const { return popout::text("μ = ", mu, ", ν = ", nu); }
};

// λ = 0 and μ < ν, which the claim excludes, are there to show what its conditions are for.
constexpr std::array swept_lambdas{0.0, 0.1, 0.3, 0.5, 0.8};
constexpr std::array<PriorCounts, 6> swept_priors{
    {{25, 10}, {10, 4}, {100, 40}, {15, 10}, {50, 10}, {10, 25}}};

struct SweepPoint {
    double lambda;
    PriorCounts prior;
    Agreement agreement{};

    [[nodiscard]] bool claimed() const { return lambda > 0 && prior.mu > prior.nu; }
    [[nodiscard]] bool papers_own() const {
        return lambda == popout::SwitchingUpdater{}.lambda && prior.mu == popout::Priors{}.mu &&
               prior.nu == popout::Priors{}.nu;
    }
};

/// One front end's changes, each set against the paper's model on the same displays.
struct Variations {
    Contender model;
    Pattern reference{};
    Pattern plug_in{};
    std::vector<SweepPoint> sweep{};  ///< By prior, and then by λ.
};

Variations vary(const Contender& model, popout::SimulationOptions options, Progress& progress) {
    options.observers = sweep_observers;
    ModelSpec plug_in = model.spec;
    plug_in.gains = "plug-in";
    Variations result{model, run_pattern(model.spec, options, sweep_trials),
                      run_pattern(plug_in, options, sweep_trials)};
    for (const PriorCounts& prior : swept_priors) {
        for (const double lambda : swept_lambdas) result.sweep.push_back({lambda, prior});
    }
    const std::size_t threads = std::exchange(options.threads, 1);
    popout::parallel_for(result.sweep.size(), threads, [&](std::size_t i) {
        SweepPoint& point = result.sweep[i];
        ModelSpec spec = model.spec;
        spec.values = {{"lambda", point.lambda}, {"mu", point.prior.mu}, {"nu", point.prior.nu}};
        point.agreement = compare(result.reference, run_pattern(spec, options, sweep_trials));
        progress.advance();
    });
    return result;
}

Panel equations_panel(const Variations& variations) {
    Panel panel{.title = variations.model.name,
                .x = {.label = "Slope by equation 3 (ms/item)"},
                .y = {.label = "Slope by equation 2 (ms/item)"},
                .diagonal = true};
    for (std::size_t t = 0; t < variations.reference.size(); ++t) {
        const TaskRun& run = variations.reference[t];
        if (!run.task->has_slopes()) continue;
        Series series{.label = run.task->figure, .mark = Mark::points};
        for (std::size_t c = 0; c < run.values.size(); ++c) {
            add_point(series, mean_of(run.values[c]), variations.plug_in[t].values[c]);
        }
        panel.series.push_back(series);
    }
    return panel;
}

void show_equations(Report& report, const std::vector<Variations>& all) {
    report.subsection("Equations 2 and 3");
    Figure figure;
    for (const Variations& variations : all) figure.panels.push_back(equations_panel(variations));
    publish(report, "equations", figure, {"model", "figure", "slope_3", "slope_2"},
            popout::text("One point for each condition that has a slope. The equations count as "
                         "similar if the slopes correlate by ",
                         similar_correlation, " or more and no part of a claim is lost."));
    for (const Variations& variations : all) {
        const Agreement agreement = compare(variations.reference, variations.plug_in);
        const std::size_t met = (agreement.correlation >= similar_correlation ? 1U : 0U) +
                                (agreement.lost.empty() ? 1U : 0U);
        report.claim(
            {first_paper,
             popout::text("Equations 2 and 3 give similar results (", variations.model.name, ')'),
             verdict_of(met, 2),
             popout::text("r = ", fixed(agreement.correlation, 4), "; slopes differ by at most ",
                          fixed(agreement.widest_gap, 1), " ms/item; ", agreement.kept, " of ",
                          agreement.parts, " parts of claims kept")});
    }
}

Claim sweep_claim(const Variations& variations) {
    std::size_t settings = 0;
    std::size_t intact = 0;
    std::size_t parts = 0;
    std::size_t kept = 0;
    for (const SweepPoint& point : variations.sweep) {
        // The paper's own setting agrees with itself, which is no evidence.
        if (!point.claimed() || point.papers_own()) continue;
        ++settings;
        intact += point.agreement.lost.empty() ? 1U : 0U;
        parts += point.agreement.parts;
        kept += point.agreement.kept;
    }
    return {first_paper,
            popout::text("The pattern does not depend on the parameters while λ > 0 and μ > ν (",
                         variations.model.name, ')'),
            verdict_of(intact, settings),
            popout::text(intact, " of ", settings,
                         " other such settings keep the whole pattern; in all they keep ", kept,
                         " of ", parts, " parts of claims")};
}

void show_sweep_table(Report& report, const Variations& variations) {
    std::vector<std::string> header{variations.model.name};
    for (const double lambda : swept_lambdas) header.push_back(popout::text("λ = ", lambda));
    std::vector<std::vector<TableCell>> rows;
    for (const SweepPoint& point : variations.sweep) {
        if (point.lambda == swept_lambdas[0]) rows.push_back({point.prior.name()});
        const Agreement& agreement = point.agreement;
        TableCell cell(agreement.lost.empty() ? "none" : joined(agreement.lost, ", "));
        if (point.claimed()) cell.verdict = verdict_of(agreement.kept, agreement.parts);
        rows.back().push_back(cell);
    }
    report.table(header, rows);
}

void show_sweep(Report& report, const std::vector<Variations>& all) {
    report.subsection("The parameters λ, μ and ν");
    report.paragraph(
        "Each cell names the figures that lose some part of their claim at that setting. The "
        "paper's own is λ = 0.3, μ = 25, ν = 10. Uncoloured cells are outside its conditions.");
    CsvWriter csv(report.folder(), "sweep.csv",
                  {"model", "lambda", "mu", "nu", "parts", "kept", "lost", "slope_correlation"});
    for (const Variations& variations : all) {
        show_sweep_table(report, variations);
        report.claim(sweep_claim(variations));
        for (const auto& [lambda, prior, agreement] : variations.sweep) {
            csv.row(variations.model.name, lambda, prior.mu, prior.nu, agreement.parts,
                    agreement.kept, joined(agreement.lost, " "), agreement.correlation);
        }
    }
}

}  // namespace

void report_robustness(Report& report, const popout::SimulationOptions& options) {
    const std::vector<Contender> models = front_ends();
    std::vector<Variations> all;
    {
        Progress progress("Parameter sweep",
                          models.size() * swept_priors.size() * swept_lambdas.size());
        for (const Contender& model : models) all.push_back(vary(model, options, progress));
    }
    report.section(popout::text(first_paper, ": how robust is the pattern?"));
    report.paragraph(popout::text(
        "Every task is run again with one thing changed, by ", sweep_observers, " observers of ",
        sweep_trials,
        " measured trials a block. The pattern is made of those parts of the claims above that "
        "hold for the paper's model on these same displays."));
    show_equations(report, all);
    show_sweep(report, all);
}

}  // namespace cli
