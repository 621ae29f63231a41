#include "cli/study/read_conditions.hpp"

#include <set>

#include "cli/study/choice.hpp"
#include "cli/study/features.hpp"

namespace cli {
namespace {

using popout::between;

/// A number in the range, or a name that stands for its place in the list.
double named_number(const Setting& given, const std::vector<std::string>& names,
                    const popout::Range& range) {
    if (!given.is_text()) return given.number(range);
    return static_cast<double>(*index_of(given.choice(names), names));
}

const Setting* find_hue(const Setting& table) {
    const Setting* hue = table.find("hue");
    if (hue && table.find("colour")) hue->fail("give colour or hue, but not both");
    return hue;
}

popout::Item named_item(const Setting& name, const NamedItems& items) {
    if (const auto found = items.find(name.text()); found != items.end()) return found->second;
    std::vector<std::string> names;
    for (const auto& item : items) names.push_back(item.first);
    name.fail("[items] has no item named ", quote(name.text()), suggestion(name.text(), names));
}

popout::Variation read_spread(const Setting& owner, const char* key) {
    popout::Variation spread;
    const Setting* table = owner.is_table() ? owner.find(key) : nullptr;
    if (!table) return spread;
    constexpr popout::Range range = between(0, 1e4);
    table->allow({"orientation", "colour", "hue", "size", "distribution"});
    table->read("orientation", spread.orientation, range);
    table->read("colour", spread.colour, range);
    table->read("size", spread.size, popout::unit_interval);
    if (const Setting* hue = find_hue(*table)) spread.colour = popout::hue(hue->number(range));
    if (const Setting* distribution = table->find("distribution")) {
        if (distribution->choice(Setting::Keys{"normal", "uniform"}) == "uniform") {
            spread.distribution = popout::Distribution::uniform;
        }
    }
    return spread;
}

popout::Distractors read_distractors(const Setting& given, const NamedItems& items) {
    popout::Distractors kind{.item = read_item(given, items, {"count", "proportion", "spread"}),
                             .variation = read_spread(given, "spread")};
    if (!given.is_table()) return kind;
    given.read("proportion", kind.proportion, between(0, 1e9));
    if (const Setting* count = given.find("count")) {
        if (given.find("proportion")) count->fail("give a count or a proportion, but not both");
        kind.count = count->whole(between(0, popout::max_items));
    }
    return kind;
}

popout::Condition read_condition(const Setting& table, const NamedItems& items,
                                 const popout::Grid& grid) {
    table.allow({"name", "target", "distractors", "streak_spread", "target_places"});
    const Setting& target = table.at("target");
    popout::Condition condition{.target = read_item(target, items, {"spread"}),
                                .target_variation = read_spread(target, "spread"),
                                .streak_variation = read_spread(table, "streak_spread")};
    table.read("name", condition.name);
    const Setting& distractors = table.at("distractors");
    if (distractors.list().size() > max_distractor_kinds) {
        distractors.fail("there are more kinds than the limit of ", max_distractor_kinds);
    }
    for (const Setting& kind : distractors.list()) {
        condition.distractors.push_back(read_distractors(kind, items));
    }
    if (const Setting* places = table.find("target_places")) {
        condition.target_places = read_places(*places, grid);
    }
    return condition;
}

}  // namespace

NamedItems read_items(const Setting& table) {
    NamedItems items;
    for (const Setting& entry : table.entries()) items[entry.key()] = read_item(entry, items);
    return items;
}

popout::Item read_item(const Setting& given, const NamedItems& items,
                       const Setting::Keys& other_keys) {
    if (given.is_text()) return named_item(given, items);
    Setting::Keys keys{"item", "orientation", "colour", "hue", "size"};
    keys.insert(keys.end(), other_keys.begin(), other_keys.end());
    given.allow(keys);

    constexpr popout::Range angles = between(-1e6, 1e6);
    popout::Item item;
    if (const Setting* base = given.find("item")) item = named_item(*base, items);
    given.read("orientation", item.orientation, angles);
    if (const Setting* hue = find_hue(given)) item.colour = colour_of_hue(hue->number(angles));
    if (const Setting* colour = given.find("colour")) {
        item.colour = named_number(*colour, colour_names, popout::any_finite);
        colour->blame([&] { check_colour_number(item.colour); });
    }
    if (const Setting* size = given.find("size")) {
        item.size = named_number(*size, size_names, popout::unit_interval);
    }
    return item;
}

std::vector<popout::Position> read_places(const Setting& list, const popout::Grid& grid) {
    std::vector<popout::Position> places;
    for (const Setting& place : list.list()) {
        const auto xy = place.pair("[x, y], in a list such as [[0, 0], [3, 1]]");
        places.push_back({xy[0].number(), xy[1].number()});
        place.blame([&] { return popout::Grid{grid.width, grid.height}.cell(places.back()); });
    }
    return places;
}

std::vector<popout::Condition> read_conditions(std::span<const Setting> tables,
                                               const NamedItems& items, const popout::Grid& grid) {
    if (tables.size() > max_conditions) {
        tables[max_conditions].fail("there are more conditions than the limit of ", max_conditions);
    }
    std::vector<popout::Condition> conditions;
    std::set<std::string> names;
    for (const Setting& table : tables) {
        std::string& name = conditions.emplace_back(read_condition(table, items, grid)).name;
        if (name.empty()) name = popout::text("condition ", conditions.size());
        if (!names.insert(name).second) table.fail("two conditions are named ", quote(name));
    }
    return conditions;
}

}  // namespace cli
