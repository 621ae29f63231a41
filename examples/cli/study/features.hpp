// Features and channels as users name them, and which of them a model can see.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <popout/display/item.hpp>

#include "cli/model/model_spec.hpp"

namespace cli {

/// In the order of their places on the colour axis.
inline const std::vector<std::string> colour_names{"red", "yellow", "green", "blue"};
/// In the order of their values, 0 and 1.
inline const std::vector<std::string> size_names{"small", "big"};

/// The place on the colour axis of an angle on the hue circle, of any number of turns.
double colour_of_hue(double degrees);

/// Refuses a number that is more likely a hue in degrees than a place on the colour axis.
void check_colour_number(double colour);

/// Refuses a colour beyond the ends of the axis, unless the tuning closes it into a circle.
void check_colour(double colour, const ModelSpec& model);

/// Which features some items differ in.
struct Differences {
    bool orientation = false;
    bool colour = false;
    bool size = false;

    void add(const popout::Item& one, const popout::Item& other);
    /// Without the features that the model has no channels for.
    [[nodiscard]] Differences seen_by(const ModelSpec& model) const;
    /// "orientation and size": those that it has no channels for. Empty if none.
    [[nodiscard]] std::string unseen_by(const ModelSpec& model) const;

    bool operator==(const Differences&) const = default;
};

/// "steep", "red", "hue_45", "f1" and so on, in the order of the model's channels.
std::vector<std::string> channel_names(const ModelSpec& model);

}  // namespace cli
