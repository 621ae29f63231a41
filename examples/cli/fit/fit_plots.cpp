#include "cli/fit/fit_plots.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "cli/fit/lags.hpp"
#include "cli/io/csv_writer.hpp"

namespace cli {
namespace {

using popout::text;

constexpr std::size_t max_panels = 12;
constexpr std::array presence_names{"absent", "present"};

/// One task's or group's curves, each for absent and for present trials.
struct GroupCurves {
    std::pair<std::string, std::string> task_and_group;
    std::array<Curve, 2> rt{};
    std::array<Curve, 2> errors{};
    std::map<std::size_t, std::array<Curve, 2>> quantiles{};  ///< By set size.
};

std::vector<GroupCurves> group_curves(const FitResults& results) {
    std::vector<GroupCurves> groups;
    const bool held_out = results.judged_held_out();
    results.for_each_person([&](const Person& person, const popout::Session& /*session*/,
                                const popout::Prediction& prediction) {
        for (std::size_t i = 0; i < prediction.cells.size(); ++i) {
            const popout::QuantileCell& cell = prediction.cells[i];
            const std::pair key(results.task(person, cell.group), results.log.groups[cell.group]);
            auto curves = std::ranges::find(groups, key, &GroupCurves::task_and_group);
            if (cell.held_out != held_out || curves - groups.begin() == max_panels) continue;
            if (curves == groups.end()) curves = groups.insert(curves, {key});

            const popout::Responses& observed = prediction.observed[i];
            const popout::Responses& predicted = prediction.predicted[i];
            const auto size = static_cast<double>(cell.set_size);
            const std::size_t present = cell.present ? 1 : 0;
            curves->rt[present].add(size, observed.mean_rt, predicted.mean_rt);
            curves->errors[present].add(size, 100 * observed.error_rate,
                                        100 * predicted.error_rate);
            for (std::size_t q = 0; q < popout::quantile_levels.size(); ++q) {
                curves->quantiles[cell.set_size][present].add(
                    popout::quantile_levels[q], observed.quantiles[q], predicted.quantiles[q]);
            }
        }
    });
    return groups;
}

Panel by_presence(Panel panel, const std::array<Curve, 2>& curves) {
    std::set<double> ticks;
    for (const std::size_t present : {1U, 0U}) {
        curves[present].draw(panel, presence_names[present], 1 - present);
        for (const auto& point : curves[present].points()) ticks.insert(point.first);
    }
    if (ticks.size() <= 8) panel.x.ticks.assign(ticks.begin(), ticks.end());
    return panel;
}

void draw_groups(Report& report, const FitResults& results) {
    Figure slopes;
    Figure errors;
    Figure quantiles{.columns = 4};
    for (const GroupCurves& group : group_curves(results)) {
        const auto& [task, name] = group.task_and_group;
        const std::string title = (task == name ? "" : shown_name(task) + ", ") + shown_name(name);
        const Axis set_size{.label = "set size"};
        slopes.panels.push_back(by_presence({title, set_size, {"mean RT (ms)"}}, group.rt));
        errors.panels.push_back(by_presence({title, set_size, {"errors (%)", 0}}, group.errors));
        for (const auto& [size, curves] : group.quantiles) {
            if (quantiles.panels.size() == 2 * max_panels) break;
            quantiles.panels.push_back(by_presence(
                {text(title, ", ", size, " items"), {"quantile"}, {"RT (ms)"}}, curves));
        }
    }
    report.figure("slopes", slopes, "Mean RT of correct trials.");
    report.figure("errors", errors, "Misses and false alarms, or wrong keys.");
    report.figure("quantiles", quantiles, "RT quantiles of correct trials.");
}

}  // namespace

void show_fit(OutputFolder& out, Report* report, const FitResults& results) {
    CsvWriter table(out, "lags.csv",
                    {"change", "lag", "people", "observed", "low", "high", "predicted"});
    Figure lags;
    const auto curves = lag_curves(results);
    for (std::size_t kind = 0; kind < curves.size(); ++kind) {
        if (curves[kind].points().empty()) continue;
        for (const auto& [lag, point] : curves[kind].points()) {
            const popout::Estimate observed = popout::estimate(point.observed);
            table.row(lag_kinds[kind], lag, point.observed.size(), observed.mean, observed.low,
                      observed.high, popout::estimate(point.predicted).mean);
        }
        Panel panel{.title = text("a change of ", lag_kinds[kind]),
                    .x = {"trials back"},
                    .y = {"cost (ms)"},
                    .reference = 0};
        curves[kind].draw(panel, "", 0);
        lags.panels.push_back(panel);
    }
    if (!report) return;
    report->section("People and " + results.plan.models[0].name);
    report->paragraph(text("Means over people, with 95% intervals, on the ",
                           results.judged_held_out() ? "held-out" : "fitted", " trials. At most ",
                           max_panels, " groups are drawn; the tables have them all."));
    draw_groups(*report, results);
    if (lags.panels.empty()) return;
    report->figure("lags", lags, "How much slower a trial is when it differs from an earlier one.");
}

}  // namespace cli
