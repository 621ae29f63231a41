// Reading and setting an observer's parameters by name.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "popout/observer.hpp"

namespace popout::inline POPOUT_ISA {

struct Parameter {
    std::string name;
    double value = 0;
    Range range{};
    Stage stage = Stage::response;
};

/// Those of every policy, in the order in which a trial uses them.
template <class AnyObserver>
std::vector<Parameter> parameters_of(const AnyObserver& observer) {
    std::vector<Parameter> found;
    static_cast<void>(observer.with_parameters(
        [&](Stage stage, std::string_view name, double& value, const Range& range) {
            found.push_back({std::string(name), value, range, stage});
        }));
    return found;
}

/// The parameter of that name, or an error that lists those there are.
inline const Parameter& find_parameter(std::span<const Parameter> parameters,
                                       std::string_view name) {
    std::string names;
    for (const Parameter& parameter : parameters) {
        if (parameter.name == name) return parameter;
    }
    for (const Parameter& parameter : parameters)
        names += text(names.empty() ? "" : ", ", parameter.name);
    refuse("this model has no parameter '", name, "'; it has ", names);
}

/// An observer that has seen no trial, with the named values changed.
template <class AnyObserver>
AnyObserver with_values(const AnyObserver& model, const std::vector<Parameter>& changes) {
    const std::vector<Parameter> known = parameters_of(model);
    for (const Parameter& change : changes) find_parameter(known, change.name);
    return model.with_parameters([&](Stage, std::string_view name, double& value, const Range&) {
        for (const Parameter& change : changes) {
            if (change.name == name) value = change.value;
        }
    });
}

}  // namespace popout::inline POPOUT_ISA
