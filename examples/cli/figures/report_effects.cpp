#include "cli/figures/effect_criteria.hpp"
#include "cli/figures/publish.hpp"
#include "cli/figures/sections.hpp"
#include "cli/io/csv_writer.hpp"
#include "cli/io/progress.hpp"

namespace cli {
namespace {

struct Performance {
    Contender model;
    Effects effects;
};

void show_effects_table(Report& report, const std::vector<Performance>& all) {
    CsvWriter csv(report.folder(), "effects.csv",
                  {"effect", "measure", "people", "model", "measured", "verdict"});
    std::vector<std::string> header{"Effect", "People"};
    for (const Performance& one : all) header.push_back(one.model.name);
    std::vector<std::vector<TableCell>> rows;
    for (const auto& [name, measure, people, judge] : effect_criteria()) {
        rows.push_back({popout::text(name, " (", measure, ')'), people});
        for (const auto& [model, effects] : all) {
            const TableCell& cell = rows.back().emplace_back(judge(effects));
            csv.row(name, measure, people, model.name, cell.text,
                    verdict_name(cell.verdict.value()));
        }
    }
    report.table(header, rows);
}

void show_shortfalls(Report& report, const std::vector<Performance>& all) {
    std::vector<std::vector<TableCell>> rows;
    for (const Performance& one : all) {
        const auto judged = [&](Verdict verdict) {
            std::vector<std::string> names;
            for (const EffectCriterion& effect : effect_criteria()) {
                if (effect.judge(one.effects).verdict == verdict) names.push_back(effect.name);
            }
            return names.empty() ? "none" : joined(names, " · ");
        };
        rows.push_back({one.model.name, judged(Verdict::fails), judged(Verdict::partly)});
    }
    report.subsection("What each model misses");
    report.table({"Model", "Missing", "There, but of the wrong size or shape"}, rows);
}

void show_priming(Report& report, const std::vector<Performance>& all) {
    Panel panel{.title = "Priming of pop-out",
                .x = {.label = "Trials since the target had the other colour"},
                .y = {.label = "Cost (ms)"},
                .reference = 0};
    const auto add_series = [&](const std::string& label, const auto& cost_at) {
        Series& series = panel.series.emplace_back(Series{.label = label});
        for (std::size_t lag = 0; lag < priming_lags; ++lag) {
            add_point(series, static_cast<double>(lag + 1), cost_at(lag));
        }
    };
    for (const Performance& one : all) {
        add_series(one.model.name,
                   [&](std::size_t lag) { return one.effects.priming.colour_cost[lag]; });
    }
    add_series("People", [](std::size_t lag) { return Sample{people_colour_cost[lag]}; });
    panel.series.back().dashed = true;
    publish(report, "priming", {.panels = {panel}}, {"experiment", "model", "lag", "cost"},
            "One target and three distractors stand on a ring of eight places, and their colours "
            "swap at random. People's costs are from the data of Gokce et al. (2014).");
}

void show_trade_off(Report& report, const std::vector<Performance>& all) {
    Panel cost{.title = "Cost of a change of task",
               .x = {.label = "λ"},
               .y = {.label = "Extra RT (ms)"},
               .reference = 0};
    Panel settled{.title = "Settled search", .x = {.label = "λ"}, .y = {.label = "RT (ms)"}};
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (all[i].effects.changes.empty()) continue;
        const Series series{.label = all[i].model.name, .colour = i};
        cost.series.push_back(series);
        settled.series.push_back(series);
        for (const TaskChange& change : all[i].effects.changes) {
            add_point(cost.series.back(), change.lambda, change.cost);
            add_point(settled.series.back(), change.lambda, change.settled_rt);
        }
    }
    publish(report, "task_change", {.panels = {cost, settled}},
            {"measure", "model", "lambda", "ms"},
            popout::text("Among green verticals and red horizontals, 18 items in all, the target "
                         "changes between red vertical and green horizontal every ",
                         turn_trials, " trials. The cost is how much slower the next ",
                         trials_after_change, " trials are than the last ", turn_trials / 2, '.'));
}

}  // namespace

void report_effects(Report& report, const popout::SimulationOptions& options) {
    std::vector<Performance> all;
    {
        const std::vector<Contender> models = whole_models();
        Progress progress("Whole responses", models.size());
        for (const Contender& model : models) {
            all.push_back({model, measure_effects(model.spec, options)});
            progress.advance();
        }
    }
    report.section("Beyond the paper: absent trials, errors and priming");
    report.paragraph(
        "Every model runs at its default parameters, on the same displays. EGS answers by rank, "
        "as in the paper. Guided Search 2.0 and the two models of optimised gains are "
        "reconstructions, and all three answer by its threshold. Competitive Guided Search has "
        "fixed weights. The learned competitive model is ours, and its defaults were set with "
        "people's data in view; the last column adds a learned prior over places.");
    report.paragraph(
        "An effect holds (✓) if it is within a factor of two of people's, and partly (◐) if it is "
        "reliable and at least a tenth of theirs. Where these data have no figure, only its "
        "direction is judged. A ratio of slopes must be from 1.8 to 3.3, and the cost of a switch "
        "of colour must last to the fifth trial and lose three quarters by the eighth. People's "
        "figures are from the data of Wolfe, Palmer & Horowitz (2010) and Gokce et al. (2014).");
    show_effects_table(report, all);
    show_shortfalls(report, all);
    report.subsection("From one trial to the next");
    show_priming(report, all);
    show_trade_off(report, all);

    const Performance& paper = all.front();
    const EffectCriterion trade_off = effect_criteria().back();
    const TableCell judged = trade_off.judge(paper.effects);
    report.claim({first_paper,
                  "Expecting change speeds the switch to a new task, and slows search in a "
                  "constant one (EGS, default front end)",
                  judged.verdict.value(), popout::text(trade_off.measure, ": ", judged.text)});
}

}  // namespace cli
