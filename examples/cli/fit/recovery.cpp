#include "cli/fit/recovery.hpp"

#include <algorithm>
#include <cmath>

#include <popout/detail/threads.hpp>

#include "cli/fit/scores.hpp"
#include "cli/io/csv_writer.hpp"
#include "cli/io/numbers.hpp"
#include "cli/io/progress.hpp"

namespace cli {
namespace {

using popout::text;

struct Refit {
    std::vector<FittedParameter> parameters;
    Score score{false};
};

/// By generating model, unit and fitted model.
using Refits = std::vector<std::vector<std::vector<Refit>>>;

Refits refit_all(const FitResults& results, std::size_t threads) {
    const std::size_t models = results.fits.size();
    const std::size_t units = results.units.size();
    // With another seed, a refit does not know which displays were drawn for the imitation.
    FitPlan plan = results.plan;
    plan.seed = popout::Random(plan.seed).next();
    plan.bootstrap = 0;
    const bool held_out = results.judged_held_out();
    Refits refits(models, std::vector(units, std::vector<Refit>(models)));
    Progress progress("Recovering", models * units * models);
    popout::parallel_for(models * units * models, threads, [&](std::size_t job) {
        const std::size_t maker = job / (units * models);
        const std::size_t unit = job / models % units;
        const std::vector<popout::Session>& made = results.fits[maker][unit].imitations;
        const UnitFit fit =
            fit_unit(plan, plan.models[job % models].spec, results.units[unit], made);
        Refit& refit = refits[maker][unit][job % models] = {fit.parameters, Score(held_out)};
        refit.score.add(fit, made);
        progress.advance();
    });
    return refits;
}

struct Agreement {
    std::string name;
    popout::Regression pairs{};
    std::size_t fits = 0;
    std::size_t covered = 0;
};

std::vector<Names> compare_parameters(OutputFolder& out, const FitResults& results,
                                      const Refits& refits) {
    CsvWriter table(
        out, "recovery.csv",
        {"model", "subject", "task", "group", "parameter", "true", "recovered", "low", "high"});
    std::vector<Names> rows{
        {"model", "parameter", "r of true with recovered", "inside the interval"}};
    for (std::size_t model = 0; model < refits.size(); ++model) {
        const std::string& name = results.plan.models[model].name;
        std::vector<Agreement> agreements;
        for (std::size_t unit = 0; unit < results.units.size(); ++unit) {
            for (const FittedParameter& truth : results.fits[model][unit].parameters) {
                for (const FittedParameter& found : refits[model][unit][model].parameters) {
                    if (!truth.free || found.name != truth.name || found.group != truth.group)
                        continue;
                    table.row(name, results.units[unit].subject, results.units[unit].task_or_all(),
                              truth.group ? results.log.groups[*truth.group] : "all", truth.name,
                              truth.value, found.value, found.low, found.high);
                    auto sum = std::ranges::find(agreements, truth.name, &Agreement::name);
                    if (sum == agreements.end()) sum = agreements.insert(sum, {truth.name});
                    sum->pairs.add(truth.value, found.value);
                    sum->fits += 1;
                    sum->covered += found.low <= truth.value && truth.value <= found.high ? 1 : 0;
                }
            }
        }
        for (const Agreement& sum : agreements) {
            rows.push_back({name, sum.name, fixed(sum.pairs.correlation(), 2),
                            text(sum.covered, " of ", sum.fits)});
        }
    }
    return rows;
}

/// By likelihood if every model has one, and otherwise by quantile error.
std::size_t winner(const std::vector<Refit>& rivals) {
    const bool by_likelihood = std::ranges::none_of(
        rivals, [](const Refit& rival) { return std::isnan(rival.score.log_likelihood()); });
    const auto loss = [&](const Refit& rival) {
        const Score& score = rival.score;
        if (!by_likelihood) return score.quantile_error();
        return std::isnan(score.bic()) ? -score.log_likelihood() : score.bic();
    };
    return static_cast<std::size_t>(std::ranges::min_element(rivals, {}, loss) - rivals.begin());
}

std::vector<Names> compare_models(OutputFolder& out, const FitResults& results,
                                  const Refits& refits) {
    CsvWriter table(
        out, "model_recovery.csv",
        {"generator", "subject", "task", "model", "log_likelihood", "quantile_error", "best"});
    const std::vector<Candidate>& models = results.plan.models;
    std::vector<Names> rows{{"made by \\ best fitted by"}};
    for (std::size_t maker = 0; maker < models.size(); ++maker) {
        std::vector<std::size_t> wins(models.size());
        for (std::size_t unit = 0; unit < results.units.size(); ++unit) {
            const std::size_t best = winner(refits[maker][unit]);
            ++wins[best];
            for (std::size_t model = 0; model < models.size(); ++model) {
                const Score& score = refits[maker][unit][model].score;
                table.row(models[maker].name, results.units[unit].subject,
                          results.units[unit].task_or_all(), models[model].name,
                          score.log_likelihood(), score.quantile_error(), model == best);
            }
        }
        rows[0].push_back(models[maker].name);
        rows.push_back({models[maker].name});
        for (const std::size_t count : wins) rows.back().push_back(text(count));
    }
    return rows;
}

}  // namespace

Recovery recover(OutputFolder& out, const FitResults& results, std::size_t threads) {
    const Refits refits = refit_all(results, threads);
    return {compare_parameters(out, results, refits), compare_models(out, results, refits)};
}

}  // namespace cli
