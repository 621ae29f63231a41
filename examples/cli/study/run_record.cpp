#include "cli/study/run_record.hpp"

#include <algorithm>

#include <popout/version.hpp>

#include "cli/model/model.hpp"
#include "cli/study/features.hpp"
#include "cli/study/model_options.hpp"

namespace cli {
namespace {

using popout::text;

std::string record_priors(const ModelSpec& model) {
    if (model.priors.empty()) return "";
    const auto counts = [](const popout::Beta<>& belief) {
        return text('[', belief.alpha, ", ", belief.beta, ']');
    };
    const std::vector<std::string> names = channel_names(model);
    std::string record = "\n[model.priors]\n";
    for (std::size_t i = 0; i < names.size(); ++i) {
        record +=
            text(toml_string(names[i]), " = { distractor = ", counts(model.priors[i].distractor),
                 ", target = ", counts(model.priors[i].target), " }\n");
    }
    return record;
}

std::string record_sweep(const Sweep& sweep) {
    std::string record = sweep.axes.empty() ? "" : "\n[sweep]\n";
    for (const SweepAxis& axis : sweep.axes) {
        record += text(axis.name, " = [");
        for (std::size_t i = 0; i < axis.values.size(); ++i) {
            record += text(i == 0 ? "" : i % 8 == 0 ? ",\n    " : ", ", axis.values[i]);
        }
        record += "]\n";
    }
    return record;
}

}  // namespace

std::string record_head(std::string_view command, const std::filesystem::path& input,
                        std::uint64_t seed) {
    return text("format = 1\nversion = ", toml_string(popout::version()),
                "\ninstruction_set = ", toml_string(popout::instruction_set()),
                "\ncommand = ", toml_string(command), "\ninput = ", toml_string(input.string()),
                "\nseed = ", seed, '\n');
}

std::string record_model(const ModelSpec& model, const Sweep& sweep) {
    std::string record = "\n[model]\n";
    for (const PolicyKind& kind : policy_kinds) {
        record += text(kind.key, " = ", toml_string(model.*kind.chosen), '\n');
    }
    record += text("radius = ", model.radius, '\n');
    if (model.tuning == "circular") {
        record += text("orientation_channels = ", model.orientation_channels,
                       "\nhue_channels = ", model.hue_channels, '\n');
    }
    for (const popout::Parameter& parameter : popout::parameters_of(Model(model))) {
        if (std::ranges::count(sweep.axes, parameter.name, &SweepAxis::name) > 0) continue;
        record += text(parameter.name, " = ", parameter.value, '\n');
    }
    return record + record_priors(model) + record_sweep(sweep);
}

}  // namespace cli
