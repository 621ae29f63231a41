#include "cli/study/features.hpp"

#include <cmath>

namespace cli {
namespace {

bool circular(const ModelSpec& model) { return model.tuning == "circular"; }

}  // namespace

double colour_of_hue(double degrees) {
    return popout::hue(degrees - 360 * std::floor(degrees / 360));
}

void check_colour_number(double colour) {
    if (colour >= 0 && colour <= popout::hue(360)) return;
    popout::refuse("colour is ", colour, ", but the axis runs from red (0) through yellow and ",
                   "green to blue (3); name it hue if it is in degrees");
}

void check_colour(double colour, const ModelSpec& model) {
    if ((colour >= popout::red && colour <= popout::blue) || circular(model)) return;
    popout::refuse("the colour reaches ", colour, ", but ", model.tuning,
                   " tuning sees only the axis from red (0) to blue (3, a hue of 270); for the "
                   "whole circle, give hue in degrees and choose circular tuning");
}

void Differences::add(const popout::Item& one, const popout::Item& other) {
    orientation |= one.orientation != other.orientation;
    colour |= one.colour != other.colour;
    size |= one.size != other.size;
}

Differences Differences::seen_by(const ModelSpec& model) const {
    if (!circular(model)) return {orientation, colour, size && model.with_size};
    return {orientation && model.orientation_channels > 0, colour && model.hue_channels > 0, false};
}

std::string Differences::unseen_by(const ModelSpec& model) const {
    const Differences seen = seen_by(model);
    std::string names;
    const auto list = [&](bool unseen, const char* name) {
        if (unseen) names += popout::text(names.empty() ? "" : " and ", name);
    };
    list(orientation != seen.orientation, "orientation");
    list(colour != seen.colour, "colour");
    list(size != seen.size, "size");
    return names;
}

std::vector<std::string> channel_names(const ModelSpec& model) {
    std::vector<std::string> names;
    const auto peaks = [&](const char* feature, std::size_t count, double period) {
        for (std::size_t i = 0; i < count; ++i) {
            const double peak = period * static_cast<double>(i) / static_cast<double>(count);
            names.push_back(popout::text(feature, std::round(100 * peak) / 100));
        }
    };
    if (model.supplied_channels > 0) {
        while (names.size() < model.supplied_channels) {
            names.push_back(popout::text('f', names.size() + 1));
        }
    } else if (circular(model)) {
        peaks("orientation_", model.orientation_channels, 180);
        peaks("hue_", model.hue_channels, 360);
    } else {
        names = {"steep", "shallow", "left", "right"};
        names.insert(names.end(), colour_names.begin(), colour_names.end());
        if (model.with_size) names.insert(names.end(), size_names.rbegin(), size_names.rend());
    }
    return names;
}

}  // namespace cli
