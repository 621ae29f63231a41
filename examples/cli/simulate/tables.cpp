#include "cli/simulate/tables.hpp"

#include <algorithm>
#include <cmath>

namespace cli {
namespace {

using popout::Estimate;

CsvWriter& start_row(CsvWriter& table, std::span<const double> values) {
    for (const double value : values) table.add(value);
    return table;
}

void add_estimate(CsvWriter& table, const Estimate& estimate) {
    table.add(estimate.mean, estimate.low, estimate.high);
}

}  // namespace

bool has_sequences(const Study& study) {
    if (study.design.swap_probability > 0 ||
        std::ranges::count(study.sweep.axes, "swap_probability", &SweepAxis::name) > 0) {
        return true;
    }
    const auto& conditions = study.design.conditions;
    return std::ranges::any_of(popout::schedule(study.design), [&](const popout::Block& block) {
        return std::ranges::any_of(block.conditions, [&](std::size_t i) {
            return conditions[i].streak_variation.any() ||
                   conditions[i].target != conditions[block.conditions[0]].target;
        });
    });
}

Estimate rt_after(const PointResult& point, std::size_t repeats) {
    return point.summary.over_observers(
        [&](std::size_t observer) { return point.repeats[observer][repeats].rt(); });
}

SimulationTables::SimulationTables(OutputFolder& out, const Study& study, bool keep_trials)
    : study_(study),
      summary_(out, "summary.csv",
               header({"condition", "set_size", "present", "observers", "trials", "rt", "rt_low",
                       "rt_high", "error_rate", "error_rate_low", "error_rate_high", "rank",
                       "rank_low", "rank_high"})),
      slopes_(out, "slopes.csv",
              header({"condition", "present", "slope", "slope_low", "slope_high"})) {
    if (keep_trials) {
        trials_.emplace(
            out, "trials.csv",
            header({"subject", "block", "trial", "condition", "set_size", "present", "answer",
                    "correct", "swapped", "rt", "inspected", "rank", "margin", "repeats",
                    "target_x", "target_y", "target_orientation", "target_colour"}));
    }
    if (has_sequences(study)) {
        repeats_.emplace(out, "repeats.csv", header({"repeats", "rt", "rt_low", "rt_high"}));
    }
}

Names SimulationTables::header(const Names& columns) const {
    Names names;
    for (const SweepAxis& axis : study_.sweep.axes) names.push_back(axis.name);
    names.insert(names.end(), columns.begin(), columns.end());
    return names;
}

void SimulationTables::write_trials(std::span<const double> values, std::size_t observer,
                                    std::span<const TrialRow> rows) {
    for (const TrialRow& row : rows) {
        start_row(*trials_, values)
            .add(observer + 1, row.block + 1, row.trial,
                 study_.design.conditions[row.condition].name, row.set_size, row.present,
                 row.answer, row.answer == row.present, row.swapped);
        trials_->row(row.rt, row.inspected, row.rank, row.margin, row.repeats, row.x, row.y,
                     row.orientation, row.colour);
    }
}

void SimulationTables::write_point(const PointResult& point) {
    for (const popout::DesignCell& cell : point.summary.cells()) write_cell(point, cell);
    write_slopes(point);
    for (std::size_t repeats = 0; repeats_ && repeats < RepeatTallies().size(); ++repeats) {
        add_estimate(start_row(*repeats_, point.values).add(repeats), rt_after(point, repeats));
        repeats_->row();
    }
}

void SimulationTables::write_cell(const PointResult& point, const popout::DesignCell& cell) {
    const popout::Summary& summary = point.summary;
    std::size_t trials = 0;
    for (std::size_t observer = 0; observer < summary.observers(); ++observer) {
        trials += static_cast<std::size_t>(summary.tally(observer, cell).trials);
    }
    start_row(summary_, point.values)
        .add(study_.design.conditions[cell.condition].name, cell.set_size, cell.present,
             summary.observers(), trials);
    add_estimate(summary_, summary.rt(cell));
    add_estimate(summary_, summary.error_rate(cell));
    add_estimate(summary_, cell.present ? summary.rank(cell) : Estimate{});
    summary_.row();
}

void SimulationTables::write_slopes(const PointResult& point) {
    for (std::size_t condition = 0; condition < study_.design.conditions.size(); ++condition) {
        for (const bool present : {false, true}) {
            const Estimate slope = point.summary.slope(condition, present);
            if (std::isnan(slope.mean)) continue;
            start_row(slopes_, point.values).add(study_.design.conditions[condition].name, present);
            add_estimate(slopes_, slope);
            slopes_.row();
        }
    }
}

}  // namespace cli
