// A search task: a target and the kinds of distractor around it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "popout/detail/noise.hpp"
#include "popout/display/grid.hpp"
#include "popout/display/item.hpp"

namespace popout::inline POPOUT_ISA {

enum class Distribution : std::uint8_t { normal, uniform };

/// Random deviations from an item's features: standard deviations, or half-widths if uniform.
struct Variation {
    double orientation = 0;
    double colour = 0;
    double size = 0;
    Distribution distribution = Distribution::normal;

    [[nodiscard]] bool any() const { return orientation != 0 || colour != 0 || size != 0; }

    /// Moves each item by its own deviations.
    void apply(std::span<Item> items, Random& random) const {
        const auto vary = [&](double Item::*feature, double spread) {
            const bool normal = distribution == Distribution::normal;
            detail::NoiseBlock<double> block{};
            for (std::size_t i = 0; i < items.size() && spread != 0; ++i) {
                const std::size_t lane = i % block.size();
                if (normal && lane == 0) block = detail::normal_block<double>(random);
                items[i].*feature += spread * (normal ? block[lane] : 2 * random.uniform() - 1);
            }
        };
        vary(&Item::orientation, orientation);
        vary(&Item::colour, colour);
        vary(&Item::size, size);
    }

    bool operator==(const Variation&) const = default;
};

/// One kind of distractor. Kinds with a count get it; the others divide the rest of the display in
/// proportion, and fractions of an item are rounded at random.
struct Distractors {
    Item item{};
    double proportion = 1;
    std::optional<std::size_t> count{};
    Variation variation{};  ///< Drawn anew for every item.

    bool operator==(const Distractors&) const = default;
};

struct Condition {
    std::string name{};
    Item target{};
    std::vector<Distractors> distractors{};
    Variation target_variation{};           ///< Drawn anew on every trial.
    Variation streak_variation{};           ///< Drawn once a streak, and added to every item.
    std::vector<Position> target_places{};  ///< Equally likely; repeat one to make it frequent.

    /// The number of distractors whose count is given.
    [[nodiscard]] std::size_t counted() const {
        std::size_t total = 0;
        for (const Distractors& kind : distractors) total += kind.count.value_or(0);
        return total;
    }

    /// Whether counts alone fix the set size, at counted() + 1.
    [[nodiscard]] bool fixes_set_size() const {
        return std::all_of(distractors.begin(), distractors.end(),
                           [](const Distractors& kind) { return kind.count.has_value(); });
    }

    bool operator==(const Condition&) const = default;
};

inline void validate(const Variation& variation) {
    for (const double spread : {variation.orientation, variation.colour, variation.size}) {
        check_range("a feature's spread", spread, between(0, 1e4));
    }
}

inline void validate(const Condition& condition) {
    validate(condition.target);
    validate(condition.target_variation);
    validate(condition.streak_variation);
    for (const Distractors& kind : condition.distractors) {
        validate(kind.item);
        validate(kind.variation);
        check_range("a distractor's proportion", kind.proportion, between(0, 1e9));
        check_range("a distractor's count", kind.count.value_or(0), between(0, max_items));
    }
}

}  // namespace popout::inline POPOUT_ISA
