#include "cli/fit/lags.hpp"

#include <cmath>
#include <map>

namespace cli {
namespace {

using popout::LoggedTrial;

/// For each of lag_kinds, 1 if the trials differ in it, 0 if not, and missing if it is not known.
std::array<double, lag_kinds.size()> changes(const popout::Session& session, const LoggedTrial& now,
                                             const LoggedTrial& earlier) {
    const auto mark = [](bool known, bool same) { return !known ? popout::missing : same ? 0 : 1; };
    const bool targets = now.present && earlier.present;
    const bool placed = targets && !now.cells.empty() && !earlier.cells.empty();
    return {mark(targets, session.conditions[now.condition].target ==
                              session.conditions[earlier.condition].target),
            mark(placed, placed && now.cells[0] == earlier.cells[0]),
            mark(true, now.present == earlier.present)};
}

struct Totals {
    double count = 0;
    double observed = 0;
    double predicted = 0;
};

}  // namespace

std::array<Curve, lag_kinds.size()> lag_curves(const FitResults& results) {
    std::array<Curve, lag_kinds.size()> curves;
    const bool held_out = results.judged_held_out();
    results.for_each_person([&](const Person& /*person*/, const popout::Session& session,
                                const popout::Prediction& prediction) {
        const std::vector<LoggedTrial>& trials = session.trials;
        std::map<popout::QuantileCell, Totals> cells;
        std::vector<std::pair<std::size_t, const Totals*>> counted;
        for (std::size_t i = 0; i < trials.size(); ++i) {
            const LoggedTrial& trial = trials[i];
            if (!trial.scored || !trial.correct || trial.held_out != held_out ||
                std::isnan(prediction.rt[i])) {
                continue;
            }
            Totals& cell = cells[{trial.group, trial.set_size, trial.present}];
            cell = {cell.count + 1, cell.observed + trial.rt, cell.predicted + prediction.rt[i]};
            counted.emplace_back(i, &cell);
        }
        for (std::size_t lag = 1; lag <= max_lag; ++lag) {
            // The slope on a 0 or 1 is the difference of the two means.
            std::array<popout::Regression, lag_kinds.size()> observed;
            std::array<popout::Regression, lag_kinds.size()> predicted;
            for (const auto& [i, cell] : counted) {
                if (i < lag) continue;
                const auto changed = changes(session, trials[i], trials[i - lag]);
                for (std::size_t kind = 0; kind < changed.size(); ++kind) {
                    observed[kind].add(changed[kind], trials[i].rt - cell->observed / cell->count);
                    predicted[kind].add(changed[kind],
                                        prediction.rt[i] - cell->predicted / cell->count);
                }
            }
            for (std::size_t kind = 0; kind < curves.size(); ++kind) {
                curves[kind].add(static_cast<double>(lag), observed[kind].slope(),
                                 predicted[kind].slope());
            }
        }
    });
    return curves;
}

}  // namespace cli
