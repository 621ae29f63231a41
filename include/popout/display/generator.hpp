// Random displays of a condition.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "popout/detail/random.hpp"
#include "popout/display/condition.hpp"
#include "popout/display/display.hpp"
#include "popout/display/hands.hpp"

namespace popout::inline POPOUT_ISA {

/// Draws into one display that it owns: the target first, then the distractors kind by kind.
class DisplayGenerator {
public:
    /// On a free grid, how far an item may stray from the centre of its cell.
    static constexpr double jitter = 0.4;

    /// Items stand at `places`, or in any cell if there are none.
    explicit DisplayGenerator(const Grid& grid = {}, std::span<const Position> places = {})
        : display_(grid), deck_(places.empty() ? grid.cells() : 0), everywhere_(places.empty()) {
        std::iota(deck_.begin(), deck_.end(), Cell{0});
        Display distinct({grid.width, grid.height});
        for (const Position place : places) distinct.add({}, place);
        deck_.insert(deck_.end(), distinct.cells().begin(), distinct.cells().end());
    }

    [[nodiscard]] std::size_t capacity() const { return std::min(deck_.size(), max_items); }

    /// compose(), then place().
    const Display& draw(const Condition& condition, std::size_t set_size, bool present,
                        Random& random, std::span<const Cell> known_cells = {}) {
        validate(condition);
        compose(condition, set_size, present, random);
        return place(random, known_cells);
    }

    /// Chooses the items. An absent target's place goes to a distractor. Returns whether chance
    /// played a part; if not, place() alone gives the next display of the same description.
    bool compose(const Condition& condition, std::size_t set_size, bool present, Random& random) {
        check_range("the set size", set_size,
                    between(present ? 1 : 0, static_cast<double>(capacity())));
        const std::uint64_t before = random.state();
        display_.clear();
        target_cells_.clear();
        add(condition.target, condition.target_variation, present ? 1 : 0, random);
        add_distractors(condition, set_size - (present ? 1 : 0), random);
        display_.sign(0);
        display_.cells_.resize(std::max(display_.cells_.size(), set_size + detail::Hands::group));
        if (present) {
            display_.targets_.push_back(0);
            for (const Position at : condition.target_places) {
                target_cells_.push_back(display_.grid().cell(at));
            }
        }
        return random.state() != before;
    }

    /// Deals distinct cells to the items. The first items go to `known_cells`.
    const Display& place(Random& random, std::span<const Cell> known_cells = {}) {
        if (known_cells.empty() && target_cells_.empty() &&
            deck_.size() <= detail::Hands::largest_deck) [[likely]] {
            take_hand(random);
        } else {
            shuffle(known_cells, random);
        }
        if (display_.grid().free) stray(random);
        return display_;
    }

private:
    void add(const Item& item, const Variation& variation, std::size_t count, Random& random) {
        if (variation.any()) {
            const std::size_t first = display_.kinds_.size();
            for (std::size_t i = 0; i < count; ++i) {
                display_.kinds_.push_back(item);
                display_.extend(first + i, 1);
            }
            variation.apply(std::span(display_.kinds_).subspan(first), random);
            return;
        }
        // A kind is listed even when no item has it, so that the list stays the same between
        // present and absent trials and the front end need not tune it again.
        display_.kinds_.push_back(item);
        if (count > 0) display_.extend(display_.kinds_.size() - 1, count);
    }

    /// Systematic sampling: kind k ends at ⌊spare × cumulative proportion + u⌋, for one uniform u.
    void add_distractors(const Condition& condition, std::size_t count, Random& random) {
        const std::size_t counted = condition.counted();
        const bool by_count = condition.fixes_set_size();
        const auto share = [by_count](const Distractors& kind) {
            if (kind.count) return by_count ? static_cast<double>(*kind.count) : 0;
            return kind.proportion;
        };
        double total = 0;
        for (const Distractors& kind : condition.distractors) total += share(kind);
        if (counted > count || (counted < count && total == 0)) {
            refuse("condition '", condition.name, "' describes ", counted,
                   " distractors, but a set size of ", count + display_.size(),
                   " leaves room for exactly ", count);
        }

        const auto spare = static_cast<double>(count - counted);
        double cumulative = 0;
        double offset = -1;
        std::size_t dealt = 0;
        for (const Distractors& kind : condition.distractors) {
            cumulative += share(kind);
            const double exact = spare == 0 ? 0 : spare * (cumulative / total);
            auto end = static_cast<std::size_t>(exact);
            if (const double fraction = exact - static_cast<double>(end); fraction > 0) {
                if (offset < 0) offset = random.uniform();
                end += static_cast<std::size_t>(fraction + offset >= 1);
            }
            add(kind.item, kind.variation, kind.count.value_or(0) + end - dealt, random);
            dealt = end;
        }
    }

    void pin(std::span<const Cell> cells) {
        check_range("the number of known places", cells.size(),
                    between(0, static_cast<double>(display_.size())));
        auto next = deck_.begin();
        for (const Cell cell : cells) {
            const auto found = std::find(next, deck_.end(), cell);
            if (found == deck_.end()) {
                const Position at = display_.grid().centre(cell);
                refuse("the place at x = ", at.x, ", y = ", at.y,
                       " is taken, or is not one of the design's places");
            }
            std::iter_swap(next++, found);
        }
        std::copy(cells.begin(), cells.end(), display_.cells_.begin());
    }

    void take_hand(Random& random) {
        const std::span cells(display_.cells_.data(), display_.size());
        hands_.deal(cells.size(), deck_.size(), random, cells.data());
        if (everywhere_) return;
        for (Cell& cell : cells) cell = deck_[cell];
    }

    /// The first steps of a Fisher–Yates shuffle.
    [[gnu::noinline]] void shuffle(std::span<const Cell> known_cells, Random& stream) {
        Random random = stream;
        if (known_cells.empty() && !target_cells_.empty()) {
            known_cells = {&target_cells_[random.below(target_cells_.size())], 1};
        }
        pin(known_cells);
        const std::span<Cell> deck = deck_;
        const std::span cells(display_.cells_.data(), display_.size());
        for (std::size_t i = known_cells.size(); i < cells.size(); ++i) {
            Cell& drawn = deck[i + random.below(deck.size() - i)];
            cells[i] = deck[i] = std::exchange(drawn, deck[i]);
        }
        stream = random;
    }

    [[gnu::noinline]] void stray(Random& random) {
        display_.positions_.clear();
        for (const Cell cell : display_.cells()) {
            Position at = display_.grid().centre(cell);
            at.x += jitter * (2 * random.uniform() - 1);
            at.y += jitter * (2 * random.uniform() - 1);
            display_.positions_.push_back(at);
        }
    }

    Display display_;
    std::vector<Cell> deck_;
    bool everywhere_;  // The deck holds every cell.
    std::vector<Cell> target_cells_;
    detail::Hands hands_;
};

}  // namespace popout::inline POPOUT_ISA
