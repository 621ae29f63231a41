#include "cli/trial_log/logged_display.hpp"

#include <algorithm>
#include <array>

#include "cli/study/choice.hpp"
#include "cli/study/features.hpp"

namespace cli {
namespace {

using popout::between;

/// A target that is absent need not be described.
constexpr double not_logged = popout::Range::unbounded;

double number_or_name(const Field& field, const Names& names) {
    const auto index = index_of(field.text(), names);
    return index ? static_cast<double>(*index) : field.number();
}

}  // namespace

LoggedDisplay::LoggedDisplay(const Study& study, const Setting& data) : study_(study) {
    data.read("first_place", first_place_, between(0, 1));
    read_item(data.section("target"), 0);
    const Setting* distractors = data.find("distractors");
    if (!distractors) return;
    std::size_t kind = 0;
    for (const Setting& table : distractors->list()) {
        read_item(table, distractors->is_list() ? ++kind : every_kind);
    }
    for (const popout::Condition& condition : study.design.conditions) {
        if (condition.distractors.size() >= kind) continue;
        distractors->fail("the log describes ", kind, " kinds of distractor, but ",
                          quote(condition.name), " has ", condition.distractors.size());
    }
}

void LoggedDisplay::read_item(const Setting& table, std::size_t item) {
    Setting::Keys keys{"orientation", "colour", "hue", "size", "spread", "place", "x", "y"};
    if (item != 0) keys.insert(keys.end(), {"count", "places"});
    table.allow(keys);
    table.section("spread").allow({"orientation", "colour", "hue", "size"});
    read_features(table, false, item);
    read_features(table.section("spread"), true, item);

    std::vector<PlaceField>& places = item == 0 ? target_place_ : distractor_places_;
    if (const Setting* place = table.find("place")) places.push_back({Field(*place), {}, {}});
    if (const Setting* several = table.find("places")) {
        for (const Setting& place : several->list()) places.push_back({Field(place), {}, {}});
    }
    if (table.find("x") || table.find("y")) {
        if (table.find("place")) table.at("place").fail("give a place or x and y, but not both");
        places.push_back({{}, Field(table.at("x")), Field(table.at("y"))});
    }
    if (target_place_.empty() && !distractor_places_.empty()) {
        table.fail("distractors' places can be used only with the target's, in [data.target]");
    }
}

void LoggedDisplay::read_features(const Setting& table, bool spread, std::size_t item) {
    constexpr std::array keys{"orientation", "colour", "hue", "size", "count"};
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const Setting* given = table.find(keys.at(i));
        if (!given) continue;
        const auto feature = static_cast<Feature>(i);
        const Differences logged{feature == Feature::orientation,
                                 feature == Feature::colour || feature == Feature::hue,
                                 feature == Feature::size};
        if (const std::string unseen = logged.unseen_by(study_.model); !unseen.empty()) {
            given->fail("the model has no channels for ", unseen,
                        logged.size ? "; it gets them if a condition's items differ in size" : "");
        }
        features_.push_back({Field(*given), feature, spread, item});
    }
}

std::vector<Field*> LoggedDisplay::fields() {
    std::vector<Field*> all;
    all.reserve(features_.size() + 3 * (target_place_.size() + distractor_places_.size()));
    for (FeatureField& logged : features_) all.push_back(&logged.field);
    for (std::vector<PlaceField>* places : {&target_place_, &distractor_places_}) {
        for (PlaceField& place : *places)
            all.insert(all.end(), {&place.number, &place.x, &place.y});
    }
    return all;
}

Notes LoggedDisplay::gaps() const {
    Notes notes;
    const auto has_streaks = [](const popout::Condition& condition) {
        return condition.streak_variation.any();
    };
    const auto of_distractors = [](const FeatureField& logged) {
        return logged.item != 0 && !logged.spread && logged.feature != Feature::count;
    };
    if (std::ranges::any_of(study_.design.conditions, has_streaks) &&
        std::ranges::none_of(features_, of_distractors)) {
        notes.emplace_back(
            "streak_spread plays no part in a fit; name the columns that hold each trial's "
            "features in [data.target] and [data.distractors]");
    }
    if (study_.model.locations == "learned" && target_place_.empty()) {
        notes.emplace_back(
            "the model learns locations, but [data.target] names no place, so places are drawn "
            "at random");
    }
    return notes;
}

double LoggedDisplay::value(const FeatureField& logged) const {
    const Field& field = logged.field;
    if (logged.feature == Feature::count) {
        return static_cast<double>(field.whole("the count", between(0, popout::max_items)));
    }
    const bool colour = logged.feature == Feature::colour;
    const bool named = !logged.spread && (colour || logged.feature == Feature::size);
    double number =
        named ? number_or_name(field, colour ? colour_names : size_names) : field.number();
    try {
        popout::check_range("the value", number,
                            logged.spread ? between(0, 1e4) : between(-1e6, 1e6));
        if (logged.feature == Feature::size) popout::check_range("size", number, between(0, 1));
        if (logged.feature == Feature::hue) {
            number = logged.spread ? popout::hue(number) : colour_of_hue(number);
        }
        if (!logged.spread && (colour || logged.feature == Feature::hue)) {
            check_colour_number(number);
            check_colour(number, study_.model);
        }
    } catch (const std::invalid_argument& error) {
        field.fail(error.what());
    }
    return number;
}

std::vector<double> LoggedDisplay::features(bool present) const {
    std::vector<double> values;
    values.reserve(features_.size());
    for (const FeatureField& logged : features_) {
        values.push_back(logged.item == 0 && !present ? not_logged : value(logged));
    }
    return values;
}

popout::Condition LoggedDisplay::vary(popout::Condition condition,
                                      const std::vector<double>& features) const {
    for (std::size_t i = 0; i < features.size(); ++i) {
        const FeatureField& logged = features_[i];
        const auto of = [&](auto& item) -> double& {
            if (logged.feature == Feature::orientation) return item.orientation;
            return logged.feature == Feature::size ? item.size : item.colour;
        };
        if (logged.item == 0 && features[i] != not_logged) {
            // A target's feature that was logged is no longer left to chance.
            of(condition.target_variation) = logged.spread ? features[i] : 0;
            if (!logged.spread) of(condition.target) = features[i];
        }
        for (std::size_t kind = 0; kind < condition.distractors.size(); ++kind) {
            if (logged.item != every_kind && logged.item != kind + 1) continue;
            popout::Distractors& distractors = condition.distractors[kind];
            if (logged.feature == Feature::count) {
                distractors.count = static_cast<std::size_t>(features[i]);
            } else {
                (logged.spread ? of(distractors.variation) : of(distractors.item)) = features[i];
            }
        }
    }
    return condition;
}

popout::Cell LoggedDisplay::cell(const PlaceField& place) const {
    const popout::Design& design = study_.design;
    const popout::Grid nearest{design.grid.width, design.grid.height, true};
    if (place.number) {
        const std::size_t count = design.places.empty() ? nearest.cells() : design.places.size();
        const auto first = static_cast<double>(first_place_);
        const std::size_t index =
            place.number.whole("the place (counted from first_place)",
                               between(first, first + static_cast<double>(count) - 1)) -
            first_place_;
        return design.places.empty() ? static_cast<popout::Cell>(index)
                                     : nearest.cell(design.places[index]);
    }
    const popout::Position at{place.x.number(), place.y.number()};
    try {
        const popout::Cell found = nearest.cell(at);
        if (design.places.empty() || std::ranges::count(design.places, nearest.centre(found)) > 0) {
            return found;
        }
        popout::refuse("x = ", at.x, ", y = ", at.y, " is not one of the study's places");
    } catch (const std::invalid_argument& error) {
        place.x.fail(popout::text(error.what(),
                                  "; x and y count cells, and scale and offset in the study's "
                                  "[data] convert other units"));
    }
}

std::vector<popout::Cell> LoggedDisplay::cells(bool present, std::size_t set_size) const {
    std::vector<popout::Cell> known;
    const auto add = [&](const std::vector<PlaceField>& places) {
        for (const PlaceField& place : places) {
            const Field& first = place.number ? place.number : place.x;
            if (known.size() == set_size || !first.filled()) return false;
            const popout::Cell taken = cell(place);
            if (std::ranges::count(known, taken) > 0) first.fail("two items are in this place");
            known.push_back(taken);
        }
        return true;
    };
    if (!present || add(target_place_)) add(distractor_places_);
    return known;
}

}  // namespace cli
