// What a log says of each trial's items: the tables [data.target] and [data.distractors].
#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include <popout/experiment/session.hpp>

#include "cli/study/study.hpp"
#include "cli/trial_log/field.hpp"

namespace cli {

/// The logged features replace those of the trial's condition. Whatever is not logged stays as the
/// condition has it, and is drawn when the trial is replayed.
class LoggedDisplay {
public:
    LoggedDisplay(const Study& study, const Setting& data);

    [[nodiscard]] std::vector<Field*> fields();

    [[nodiscard]] bool logs_features() const { return !features_.empty(); }

    /// On what the study leaves to chance, but a fit must know.
    [[nodiscard]] Notes gaps() const;

    /// The current row's features and counts, in a form to compare. Empty if the log has none.
    [[nodiscard]] std::vector<double> features(bool present) const;

    /// The condition with those features.
    [[nodiscard]] popout::Condition vary(popout::Condition condition,
                                         const std::vector<double>& features) const;

    /// The cells that the current row gives, the target's first.
    [[nodiscard]] std::vector<popout::Cell> cells(bool present, std::size_t set_size) const;

private:
    enum class Feature : std::uint8_t { orientation, colour, hue, size, count };

    struct FeatureField {
        Field field;
        Feature feature;
        bool spread;
        std::size_t item;  ///< 0 is the target, and k the kth kind of distractor.
    };

    /// A numbered place, or x and y.
    struct PlaceField {
        Field number;
        Field x;
        Field y;
    };

    static constexpr std::size_t every_kind = SIZE_MAX;

    void read_item(const Setting& table, std::size_t item);
    void read_features(const Setting& table, bool spread, std::size_t item);
    [[nodiscard]] double value(const FeatureField& logged) const;
    [[nodiscard]] popout::Cell cell(const PlaceField& place) const;

    const Study& study_;
    std::size_t first_place_ = 1;
    std::vector<FeatureField> features_;
    std::vector<PlaceField> target_place_;  ///< One or none.
    std::vector<PlaceField> distractor_places_;
};

}  // namespace cli
