#include "cli/study/study.hpp"

#include <algorithm>

#include <popout/experiment/simulate.hpp>

#include "cli/study/choice.hpp"
#include "cli/study/features.hpp"
#include "cli/study/read_design.hpp"
#include "cli/study/read_model.hpp"

namespace cli {
namespace {

using popout::Condition;
using popout::Distractors;

/// The target, and then the distractors.
std::vector<Distractors> kinds_of(const Condition& condition) {
    std::vector<Distractors> kinds{
        {.item = condition.target, .variation = condition.target_variation}};
    kinds.insert(kinds.end(), condition.distractors.begin(), condition.distractors.end());
    return kinds;
}

Differences differences_in(const Condition& condition) {
    Differences differences;
    const auto add_spread = [&](const popout::Variation& spread) {
        differences.add({spread.orientation, spread.colour, spread.size}, {0, 0, 0});
    };
    add_spread(condition.streak_variation);
    for (const Distractors& kind : kinds_of(condition)) {
        differences.add(kind.item, condition.target);
        add_spread(kind.variation);
    }
    return differences;
}

bool sizes_differ(const std::vector<Condition>& conditions) {
    return std::ranges::any_of(conditions, [&](const Condition& condition) {
        return differences_in(condition).size || condition.target.size != conditions[0].target.size;
    });
}

/// How far a colour usually strays: the half-width, or two standard deviations.
double colour_reach(const popout::Variation& spread) {
    return spread.colour * (spread.distribution == popout::Distribution::normal ? 2 : 1);
}

void check_visible(const Condition& condition, const ModelSpec& model, Notes& notes) {
    const std::vector<Distractors> kinds = kinds_of(condition);
    for (const Distractors& kind : kinds) {
        const double reach =
            colour_reach(kind.variation) + colour_reach(condition.streak_variation);
        check_colour(kind.item.colour + reach, model);
        check_colour(kind.item.colour - reach, model);
    }
    const std::string unseen = differences_in(condition).unseen_by(model);
    if (unseen.empty()) return;
    for (const Distractors& one : kinds) {
        for (const Distractors& other : kinds) {
            Differences pair;
            pair.add(one.item, other.item);
            if (pair == Differences{} || pair.seen_by(model) != Differences{}) continue;
            popout::refuse("two items of ", quote(condition.name), " differ only in ",
                           pair.unseen_by(model), ", which this ", model.tuning,
                           " tuning has no channels for");
        }
    }
    notes.push_back(popout::text("the items of ", quote(condition.name), " differ in ", unseen,
                                 ", which this tuning has no channels for"));
}

/// Drops the axes that the options fix, or that only a replaced policy had.
void narrow_sweep(const ModelOptions& options, Study& study) {
    std::erase_if(study.sweep.axes, [&](const SweepAxis& axis) {
        const bool fixed = options.sets(axis.name);
        if (!fixed && index_of(axis.name, names_of(sweepable(study.model)))) return false;
        study.notes.push_back(popout::text(
            "the sweep over ", axis.name, " is set aside: ",
            fixed ? "the command line sets it" : "the chosen policies have no such parameter"));
        return true;
    });
}

void check_sweep(const Study& study) {
    const Setting* axis = study.top.section("sweep").find("prevalence");
    const auto& blocks = study.design.blocks;
    const auto has_own = [](const popout::Block& block) { return block.prevalence.has_value(); };
    if (axis && !blocks.empty() && std::ranges::all_of(blocks, has_own)) {
        axis->fail("sweeping prevalence would change nothing, since every [[block]] has its own");
    }
}

/// In TOML a key belongs to the table above it, which is easy to forget when adding one at the end.
void check_placement(const Setting& table) {
    Setting::Keys keys = design_keys();
    keys.insert(keys.end(), {"observers", "seed", "title"});
    for (const Setting& entry : table.entries()) {
        if (!index_of(entry.key(), keys)) continue;
        entry.fail(entry.key(), " is no key of ", table.key(), "; move it above the first [table]");
    }
}

}  // namespace

Study parse_study(std::string_view toml, const std::string& name, const ModelOptions& options) {
    Study study{.top = Setting::parse(toml, name)};
    const Setting& top = study.top;
    check_top_level(top);
    check_placement(top.section("model"));
    std::ranges::for_each(condition_tables(top), check_placement);
    top.read("title", study.title);
    top.read("observers", study.observers, popout::between(1, popout::max_observers));
    if (const Setting* seed = top.find("seed")) study.seed = seed->whole();
    study.items = read_items(top.section("items"));
    study.design = read_design(top, study.items);

    const std::vector<Condition>& conditions = study.design.conditions;
    study.model = read_model(top.section("model"), {.with_size = sizes_differ(conditions)});
    study.sweep = read_sweep(top.section("sweep"), study.model);
    check_sweep(study);
    study.model = apply_options(options, study.model, study.notes);
    narrow_sweep(options, study);
    const std::span<const Setting> tables = condition_tables(top);
    for (std::size_t i = 0; i < conditions.size(); ++i) {
        tables[i].blame([&] { check_visible(conditions[i], study.model, study.notes); });
    }
    return study;
}

void check_top_level(const Setting& top) {
    const Setting* format = top.find("format");
    if (format && format->whole(popout::at_least(1)) > study_format) {
        format->fail("the study has format ", format->whole(), ", but this release reads format ",
                     study_format, "; a newer popout is needed");
    }
    Setting::Keys keys = design_keys();
    keys.insert(keys.end(),
                {"items", "model", "sweep", "observers", "seed", "title", "data", "fit", "format"});
    top.allow(keys);
}

}  // namespace cli
