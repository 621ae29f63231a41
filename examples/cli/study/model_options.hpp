// The flags by which replay, simulate and fit change a model.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "cli/model/model_spec.hpp"

namespace cli {

/// What the user should know but need not mend. Commands print them with print_notes().
using Notes = std::vector<std::string>;

/// On stderr, one a line. Empty ones are left out.
void print_notes(const Notes& notes);

/// A kind of policy, for whatever treats all kinds alike.
struct PolicyKind {
    const char* flag;  ///< Without "--".
    const char* key;   ///< In a study's [model].
    const char* help;
    std::string ModelSpec::*chosen;
    PolicyNames::Names PolicyNames::*names;
};

inline constexpr std::array<PolicyKind, 7> policy_kinds{{
    {"model", "name", "What guides attention", &ModelSpec::guidance, &PolicyNames::guidance},
    {"response", "response", "How saliency becomes an answer and an RT", &ModelSpec::response,
     &PolicyNames::response},
    {"update", "update", "How beliefs are learned", &ModelSpec::update, &PolicyNames::update},
    {"gains", "gains", "The saliency equation of egs", &ModelSpec::gains, &PolicyNames::gains},
    {"tuning", "tuning", "The feature channels", &ModelSpec::tuning, &PolicyNames::tuning},
    {"contrast", "contrast", "How neighbours compete", &ModelSpec::contrast,
     &PolicyNames::contrast},
    {"locations", "locations", "The prior over places", &ModelSpec::locations,
     &PolicyNames::locations},
}};

struct ModelOptions {
    /// In the order of policy_kinds. An empty one leaves the choice to the study.
    std::array<std::string, policy_kinds.size()> policies{};
    /// Each is "name=value". --lambda, --mu and --nu add to them.
    std::vector<std::string> assignments{};

    /// Whether an assignment names this parameter.
    [[nodiscard]] bool sets(const std::string& parameter) const;
};

/// The model with the options laid over it. Values of parameters that only a replaced policy had
/// are set aside, with a note.
ModelSpec apply_options(const ModelOptions& options, ModelSpec model, Notes& notes);

/// Adds a note if the flag or parameter concerns beliefs, which the model's guidance does not use.
/// `setting` says how it was given, as in "the sweep over ".
void note_if_unused(const ModelSpec& model, const char* setting, const std::string& name,
                    Notes& notes);

/// Every parameter of the model's policies, at its default value.
std::vector<popout::Parameter> default_parameters(ModelSpec model);

std::vector<std::string> names_of(const std::vector<popout::Parameter>& parameters);

}  // namespace cli
