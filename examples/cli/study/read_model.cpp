#include "cli/study/read_model.hpp"

#include <algorithm>

#include "cli/study/choice.hpp"
#include "cli/study/features.hpp"

namespace cli {
namespace {

using popout::between;

void read_belief(const Setting& channel, const char* role, popout::Beta<>& belief) {
    const Setting* given = channel.find(role);
    if (!given) return;
    const auto counts = given->pair("[alpha, beta]");
    belief = {counts[0].number(popout::prior_counts), counts[1].number(popout::prior_counts)};
}

/// Whatever the table leaves out starts from μ and ν, which then cease to be parameters.
void read_priors(const Setting& table, ModelSpec& model) {
    popout::Priors shared;
    std::erase_if(model.values, [&](const popout::Parameter& parameter) {
        if (parameter.name != "mu" && parameter.name != "nu") return false;
        (parameter.name == "mu" ? shared.mu : shared.nu) = parameter.value;
        return true;
    });
    const std::vector<std::string> channels = channel_names(model);
    model.priors.assign(channels.size(), {{shared.nu, shared.mu}, {shared.mu, shared.nu}});
    for (const Setting& channel : table.entries()) {
        // Exactly, since name_key() would take hue_22.5 for hue_225.
        auto found = std::ranges::find(channels, channel.key());
        if (found == channels.end()) {
            const auto name =
                channel.blame([&] { return choose("the channel", channel.key(), channels); });
            found = std::ranges::find(channels, name);
        }
        popout::ChannelBeliefs& beliefs =
            model.priors[static_cast<std::size_t>(found - channels.begin())];
        channel.allow({"distractor", "target"});
        read_belief(channel, "distractor", beliefs.distractor);
        read_belief(channel, "target", beliefs.target);
    }
}

void read_channels(const Setting& table, ModelSpec& model) {
    for (const auto& [key, count] : {std::pair{"orientation_channels", &model.orientation_channels},
                                     std::pair{"hue_channels", &model.hue_channels}}) {
        const Setting* given = table.find(key);
        if (!given) continue;
        if (model.tuning != "circular") given->fail(key, " needs tuning = \"circular\"");
        *count = given->whole(between(0, popout::max_channels));
    }
    table.read("radius", model.radius, between(0, popout::max_contrast_radius));
}

}  // namespace

ModelSpec read_model(const Setting& table, ModelSpec model) {
    Setting::Keys keys;
    for (const PolicyKind& kind : policy_kinds) {
        keys.emplace_back(kind.key);
        if (const Setting* given = table.find(kind.key)) {
            model.*kind.chosen = given->choice(PolicyNames{}.*kind.names);
        }
    }
    read_channels(table, model);
    for (popout::Parameter parameter : table.blame([&] { return default_parameters(model); })) {
        keys.push_back(parameter.name);
        if (const Setting* given = table.find(parameter.name)) {
            parameter.value = given->number(parameter.range);
            model.values.push_back(parameter);
        }
    }
    keys.insert(keys.end(), {"priors", "radius", "orientation_channels", "hue_channels"});
    table.allow(keys);
    if (const Setting* priors = table.find("priors")) read_priors(*priors, model);
    return model;
}

}  // namespace cli
