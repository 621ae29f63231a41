#include "cli/fit/fit_tables.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include "cli/fit/scores.hpp"
#include "cli/io/csv_writer.hpp"
#include "cli/io/numbers.hpp"

namespace cli {
namespace {

struct TaskScore {
    std::string task;
    std::string model;
    Score score;
};

/// Task by task, and within each in the order of the models.
std::vector<TaskScore> task_scores(const FitResults& results, bool held_out) {
    std::vector<TaskScore> scores;
    const std::size_t models = results.fits.size();
    for (std::size_t unit = 0; unit < results.units.size(); ++unit) {
        if (unit == 0 || results.units[unit].task != results.units[unit - 1].task) {
            for (const Candidate& model : results.plan.models) {
                scores.push_back({results.units[unit].task_or_all(), model.name, Score(held_out)});
            }
        }
        for (std::size_t model = 0; model < models; ++model) {
            scores[scores.size() - models + model].score.add(results.fits[model][unit],
                                                             results.sessions(unit));
        }
    }
    return scores;
}

void write_scores(OutputFolder& out, const FitResults& results) {
    CsvWriter table(out, "scores.csv",
                    {"model", "task", "held_out", "people", "trials", "free_parameters",
                     "log_likelihood", "bic", "quantile_error", "error_rate_error", "r"});
    for (const bool held_out : {false, true}) {
        for (const auto& [task, model, score] : task_scores(results, held_out)) {
            if (score.trials() == 0) continue;
            table.row(model, task, held_out, score.people(), score.trials(), score.free(),
                      score.log_likelihood(), score.bic(), score.quantile_error(),
                      score.error_rate_error(), score.correlation());
        }
    }
}

void write_parameters(OutputFolder& out, const FitResults& results) {
    CsvWriter table(out, "parameters.csv",
                    {"model", "subject", "task", "group", "parameter", "value", "free", "low",
                     "high", "interval", "identified", "at_bound", "method", "converged"});
    for (std::size_t model = 0; model < results.fits.size(); ++model) {
        for (std::size_t unit = 0; unit < results.units.size(); ++unit) {
            const UnitFit& fit = results.fits[model][unit];
            for (const FittedParameter& parameter : fit.parameters) {
                const auto if_free = [&](auto value) {
                    return parameter.free ? std::optional(value) : std::nullopt;
                };
                table.row(results.plan.models[model].name, results.units[unit].subject,
                          results.units[unit].task_or_all(),
                          parameter.group ? results.log.groups[*parameter.group] : "all",
                          parameter.name, parameter.value, parameter.free, parameter.low,
                          parameter.high,
                          if_free(results.plan.bootstrap > 0 ? "bootstrap" : "curvature"),
                          if_free(parameter.identified), if_free(parameter.at_bound),
                          fit.by_likelihood ? "likelihood" : "quantiles", fit.converged);
            }
        }
    }
}

void write_predictions(OutputFolder& out, const FitResults& results) {
    CsvWriter table(out, "predictions.csv",
                    {"subject", "rt", "correct", "held_out", "predicted_rt", "scored", "task",
                     "group", "block", "trial", "set_size", "present", "log_likelihood"});
    results.for_each_person([&](const Person& person, const popout::Session& session,
                                const popout::Prediction& prediction) {
        for (std::size_t i = 0; i < session.trials.size(); ++i) {
            const popout::LoggedTrial& trial = session.trials[i];
            table.row(person.subject, trial.rt, trial.correct, trial.held_out,
                      static_cast<float>(prediction.rt[i]), trial.scored,
                      results.task(person, trial.group), results.log.groups[trial.group],
                      trial.block + 1, person.origins[i].trial, trial.set_size, trial.present,
                      static_cast<float>(prediction.log_likelihood[i]));
        }
    });
}

void write_quantiles(OutputFolder& out, const FitResults& results) {
    CsvWriter table(
        out, "quantiles.csv",
        {"subject", "task", "set_size", "present", "quantile", "held_out", "observed", "predicted",
         "group", "trials", "observed_error_rate", "predicted_error_rate"});
    results.for_each_person([&](const Person& person, const popout::Session& /*session*/,
                                const popout::Prediction& prediction) {
        for (std::size_t i = 0; i < prediction.cells.size(); ++i) {
            const popout::QuantileCell& cell = prediction.cells[i];
            const popout::Responses& observed = prediction.observed[i];
            const popout::Responses& predicted = prediction.predicted[i];
            for (std::size_t q = 0; q < popout::quantile_levels.size(); ++q) {
                table.row(person.subject, results.task(person, cell.group), cell.set_size,
                          cell.present, popout::quantile_levels.at(q), cell.held_out,
                          observed.quantiles.at(q), predicted.quantiles.at(q),
                          results.log.groups[cell.group], observed.trials, observed.error_rate,
                          predicted.error_rate);
            }
        }
    });
}

std::string three_digits(double value) {
    if (!(std::abs(value) < 100)) return fixed(value, 0);
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value,
                                         std::chars_format::general, 3)
                               .ptr};
}

}  // namespace

void write_fit_tables(OutputFolder& out, const FitResults& results) {
    write_parameters(out, results);
    write_scores(out, results);
    write_predictions(out, results);
    write_quantiles(out, results);
}

std::vector<Names> comparison_table(const FitResults& results) {
    std::vector<Names> rows{{"task", "model", "people", "values fitted", "log likelihood a trial",
                             "quantile error (ms)", "error rate error (%)", "r"}};
    for (const auto& [task, model, score] : task_scores(results, results.judged_held_out())) {
        rows.push_back({shown_name(task), model, popout::text(score.people()),
                        popout::text(score.free()),
                        fixed(score.log_likelihood() / static_cast<double>(score.trials()), 4),
                        fixed(score.quantile_error(), 1), fixed(score.error_rate_error(), 1),
                        fixed(score.correlation(), 3)});
    }
    return rows;
}

std::vector<Names> parameter_table(const FitResults& results) {
    struct Gathered {
        Names key;
        std::vector<double> values{};
        const FittedParameter* last = nullptr;
    };
    std::vector<Gathered> all;
    for (std::size_t unit = 0; unit < results.units.size(); ++unit) {
        for (const FittedParameter& parameter : results.fits[0][unit].parameters) {
            if (!parameter.free) continue;
            const Names key{results.units[unit].task_or_all(), parameter.name,
                            parameter.group ? results.log.groups[*parameter.group] : "all"};
            auto found = std::ranges::find(all, key, &Gathered::key);
            if (found == all.end()) found = all.insert(found, {key});
            found->values.push_back(parameter.value);
            found->last = &parameter;
        }
    }
    std::vector<Names> rows{{"task", "parameter", "group", "median", "from", "to", "ends"}};
    for (auto& [key, values, last] : all) {
        const bool alone = values.size() == 1;
        const double median = popout::quantiles_of(values)[2];
        const auto [least, most] = std::ranges::minmax(values);
        rows.push_back({shown_name(key[0]), key[1], shown_name(key[2]), three_digits(median),
                        three_digits(alone ? last->low : least),
                        three_digits(alone ? last->high : most),
                        alone ? "95% interval" : popout::text("of ", values.size(), " people")});
    }
    return rows;
}

std::string aligned(const std::vector<Names>& rows) {
    std::vector<std::size_t> widths(rows[0].size());
    for (const Names& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
    }
    std::string lines;
    for (const Names& row : rows) {
        for (std::size_t i = 0; i + 1 < row.size(); ++i) {
            lines += row[i] + std::string(widths[i] + 2 - row[i].size(), ' ');
        }
        lines += row.back() + '\n';
    }
    return lines;
}

}  // namespace cli
