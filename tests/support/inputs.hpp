// Seeded inputs that the library's tests share.
#pragma once

#include <array>
#include <cstddef>
#include <numeric>
#include <vector>

#include "popout/detail/random.hpp"
#include "popout/display/design.hpp"
#include "popout/display/display.hpp"
#include "popout/features/feature_maps.hpp"
#include "support/oracle.hpp"

namespace support {

inline constexpr std::array<std::size_t, 1> first_item{0};

/// A red vertical among green verticals and red horizontals.
inline popout::Condition conjunction() {
    return {.name = "conjunction",
            .distractors = {{.item = {.colour = popout::green}}, {.item = {.orientation = 90}}}};
}

/// Its features are exact in float, so that both precisions see the same item.
inline popout::Item random_item(popout::Random& random) {
    const auto steps = [&](std::size_t count) { return static_cast<double>(random.below(count)); };
    return {steps(1440) / 4 - 180, steps(193) / 64, steps(9) / 8};
}

/// Items of `kinds` kinds in no order, or all different if that is 0. The first is the target.
inline popout::Display random_display(const popout::Grid& grid, std::size_t items,
                                      std::size_t kinds, popout::Random& random) {
    std::vector<popout::Item> looks(kinds);
    for (popout::Item& look : looks) look = random_item(random);
    std::vector<popout::Cell> cells(grid.cells());
    std::iota(cells.begin(), cells.end(), popout::Cell{0});
    random.shuffle(cells);
    popout::Display display(grid);
    for (std::size_t i = 0; i < items; ++i) {
        popout::Position at = grid.centre(cells[i]);
        if (grid.free)
            at = {at.x + 0.9 * random.uniform() - 0.45, at.y + 0.9 * random.uniform() - 0.45};
        display.add(kinds == 0 ? random_item(random) : looks[random.below(kinds)], at,
                    i == 0 ? popout::Role::target : popout::Role::distractor);
    }
    return display;
}

/// Activations that are exact in float, 0 and 1 among them.
inline oracle::Table random_table(std::size_t items, std::size_t channels, popout::Random& random) {
    oracle::Table table(items, oracle::Row(channels));
    for (oracle::Row& row : table) {
        for (double& f : row) f = static_cast<double>(random.below(257)) / 256;
    }
    return table;
}

template <class T = float>
popout::FeatureMaps<T> maps_of(const oracle::Table& table) {
    std::vector<T> flat;
    for (const oracle::Row& row : table) {
        for (const double f : row) flat.push_back(static_cast<T>(f));
    }
    popout::FeatureMaps<T> maps;
    maps.assign(flat, table.at(0).size());
    return maps;
}

}  // namespace support
