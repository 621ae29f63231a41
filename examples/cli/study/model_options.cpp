#include "cli/study/model_options.hpp"

#include <algorithm>
#include <iostream>

#include "cli/io/numbers.hpp"
#include "cli/model/model.hpp"
#include "cli/study/choice.hpp"
#include "cli/study/features.hpp"

namespace cli {
namespace {

using popout::Parameter;

std::string name_in(const std::string& assignment) {
    return assignment.substr(0, assignment.find('='));
}

Parameter parse_assignment(const std::string& assignment, const std::vector<Parameter>& known) {
    const std::string name = name_in(assignment);
    const auto value = name.size() < assignment.size()
                           ? parse_number(std::string_view(assignment).substr(name.size() + 1))
                           : std::nullopt;
    if (!value) {
        popout::refuse(quote(assignment), " must be a name and a number, as in lambda=0.5");
    }
    const std::vector<std::string> names = names_of(known);
    const auto index = index_of(name, names);
    if (!index) {
        popout::refuse("this model has no parameter ", quote(name), "; it has ", quote_all(names),
                       suggestion(name, names));
    }
    Parameter parameter = known[*index];
    popout::check_range(parameter.name, *value, parameter.range);
    parameter.value = *value;
    return parameter;
}

}  // namespace

void print_notes(const Notes& notes) {
    for (const std::string& note : notes) {
        if (!note.empty()) std::cerr << "note: " << note << '\n';
    }
}

bool ModelOptions::sets(const std::string& parameter) const {
    return std::ranges::any_of(assignments, [&](const std::string& assignment) {
        return name_key(name_in(assignment)) == name_key(parameter);
    });
}

ModelSpec apply_options(const ModelOptions& options, ModelSpec model, Notes& notes) {
    const std::vector<std::string> channels = channel_names(model);
    for (std::size_t i = 0; i < policy_kinds.size(); ++i) {
        const PolicyKind& kind = policy_kinds[i];
        if (options.policies[i].empty()) continue;
        model.*kind.chosen =
            choose(popout::text("--", kind.flag), options.policies[i], PolicyNames{}.*kind.names);
        note_if_unused(model, "--", kind.flag, notes);
    }
    if (!model.priors.empty() && channel_names(model) != channels) {
        notes.emplace_back("the study's priors are set aside: they are for another tuning");
        model.priors.clear();
    }

    const std::vector<Parameter> known = default_parameters(model);
    std::erase_if(model.values, [&](const Parameter& parameter) {
        if (index_of(parameter.name, names_of(known))) return options.sets(parameter.name);
        notes.push_back(popout::text("the study's ", parameter.name, " = ", parameter.value,
                                     " is set aside: the chosen policies have no such parameter"));
        return true;
    });
    for (const std::string& assignment : options.assignments) {
        const Parameter parameter = parse_assignment(assignment, known);
        if (index_of(parameter.name, names_of(model.values))) {
            popout::refuse(parameter.name, " is set twice on the command line");
        }
        model.values.push_back(parameter);
        note_if_unused(model, "setting ", parameter.name, notes);
    }
    return model;
}

void note_if_unused(const ModelSpec& model, const char* setting, const std::string& name,
                    Notes& notes) {
    const std::vector<std::string> of_beliefs{"update", "gains",     "lambda",         "mu",
                                              "nu",     "min_count", "evidence_weight"};
    if (model.guidance == "egs" || !index_of(name, of_beliefs)) return;
    notes.push_back(popout::text(model.guidance, " is told the task and uses no beliefs, so ",
                                 setting, name, " changes nothing"));
}

std::vector<Parameter> default_parameters(ModelSpec model) {
    model.values.clear();
    return popout::parameters_of(Model(model));
}

std::vector<std::string> names_of(const std::vector<Parameter>& parameters) {
    std::vector<std::string> names;
    names.reserve(parameters.size());
    for (const Parameter& parameter : parameters) names.push_back(parameter.name);
    return names;
}

}  // namespace cli
