#include "cli/fit/free_parameters.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "cli/model/model.hpp"

namespace cli {
namespace {

bool among(const Names& names, const std::string& name) {
    return std::ranges::count(names, name) > 0;
}

/// What the fitted trials can tell about a model.
struct Evidence {
    bool absent_trials = false;
    bool changing_items = false;
    bool known_places = false;
    std::set<std::size_t> set_sizes;
    std::set<std::size_t> groups;
    double fast_rt = 0;  ///< The 0.1 quantile.

    explicit Evidence(std::span<const popout::Session> sessions) {
        std::vector<double> rts;
        for (const popout::Session& session : sessions) {
            changing_items |= session.conditions.size() > 1;
            for (const popout::LoggedTrial& trial : session.trials) {
                if (!trial.scored || trial.held_out) continue;
                absent_trials |= !trial.present;
                known_places |= !trial.cells.empty();
                set_sizes.insert(trial.set_size);
                groups.insert(trial.group);
                rts.push_back(trial.rt);
            }
        }
        fast_rt = std::fmax(popout::quantiles_of(rts)[0], 1);
    }
};

bool usually_free(const popout::Parameter& parameter, const ModelSpec& model,
                  const Evidence& data) {
    const std::string& name = parameter.name;
    // The published competition and the rivals' gains owe nothing to learning.
    const bool guided = model.response != "competitive";
    if (name == "lambda") return guided && model.guidance == "egs" && data.changing_items;
    if (name == "place_weight" || name == "place_lambda") return guided && data.known_places;
    if (name == "top_down") return model.response == "threshold";
    if (parameter.stage != popout::Stage::response) return false;
    if (among({"step", "patience", "guess_present"}, name)) return false;
    if (name == "crowding" && data.set_sizes.size() < 2) return false;
    return data.absent_trials || !among({"no_time", "quit_gain", "miss_steps"}, name);
}

double usual_value(const popout::Parameter& parameter, bool free, const Evidence& data) {
    // Where there is always a target, nobody has reason to give up.
    if (parameter.name == "quit_gain" && !free && !data.absent_trials) return 0;
    if (parameter.name == "base_time" && free) return data.fast_rt;
    if (among({"yes_time", "no_time"}, parameter.name) && free) return data.fast_rt / 2;
    return parameter.value;
}

bool is_free(const FitPlan& plan, const ModelSpec& model, const popout::Parameter& parameter,
             const Evidence& data) {
    if (among(plan.fixed, parameter.name)) return false;
    if (among(plan.per_condition, parameter.name)) return true;
    if (plan.free.empty()) {
        return usually_free(parameter, model, data) &&
               !among(names_of(model.values), parameter.name);
    }
    // A list that was written for one response rule says nothing of another's parameters.
    const bool foreign =
        parameter.stage == popout::Stage::response && model.response != plan.own_response;
    return foreign ? usually_free(parameter, model, data) : among(plan.free, parameter.name);
}

SearchRange search_range(const FitPlan& plan, const popout::Parameter& parameter) {
    const auto given = plan.bounds.find(parameter.name);
    const popout::Range range = given == plan.bounds.end() ? parameter.range : given->second;
    const double low = range.low + (range.excludes_low ? 1e-3 : 0);
    const double high = std::min(range.high, 1e9);
    return {std::clamp(parameter.value, low, high), low, high,
            parameter.stage != popout::Stage::response};
}

}  // namespace

Freedom choose_freedom(const FitPlan& plan, const ModelSpec& model,
                       std::span<const popout::Session> sessions) {
    const Evidence data(sessions);
    Freedom freedom{.values = popout::parameters_of(Model(model)), .free = {}, .ranges = {}};
    for (popout::Parameter& parameter : freedom.values) {
        const bool free = is_free(plan, model, parameter, data);
        if (!among(names_of(model.values), parameter.name) && !among(plan.fixed, parameter.name)) {
            parameter.value = usual_value(parameter, free, data);
        }
        if (!free) continue;
        if (among(plan.per_condition, parameter.name)) {
            for (const std::size_t group : data.groups)
                freedom.free.push_back({parameter.name, group});
        } else {
            freedom.free.push_back({parameter.name});
        }
        freedom.ranges.resize(freedom.free.size(), search_range(plan, parameter));
    }
    return freedom;
}

}  // namespace cli
