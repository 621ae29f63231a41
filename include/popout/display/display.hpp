// The items of one trial and their places.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "popout/detail/random.hpp"
#include "popout/display/grid.hpp"
#include "popout/display/item.hpp"

namespace popout::inline POPOUT_ISA {

/// Items keep the order in which they were added. Those that look alike share a kind, so that a
/// front end tunes each kind once. A cleared display keeps its memory.
class Display {
public:
    /// Consecutive items of one kind: those from the previous run's end up to `end`.
    struct Run {
        std::uint32_t kind;
        std::uint32_t end;
    };

    /// Past this many kinds, new items are taken to differ from all others.
    static constexpr std::size_t few_kinds = 6;

    explicit Display(const Grid& grid = {}) : grid_(grid) {
        validate(grid);
        clear();
    }

    void add(const Item& item, Position position, Role role = Role::distractor) {
        validate(item);
        check_range("the number of items", size() + 1, between(0, max_items));
        const Cell cell = grid_.cell(position);
        if (grid_.free) {
            positions_.push_back(position);
        } else {
            occupy(cell);
        }
        if (role == Role::target) targets_.push_back(size());
        cells_.resize(size());
        cells_.push_back(cell);
        extend(kind_for(item), 1);
    }

    void clear() {
        for (; marked_ > 0; --marked_) occupied_[cells_[marked_ - 1]] = 0;
        kinds_.clear();
        runs_.clear();
        positions_.clear();
        targets_.clear();
        sign(0);
    }

    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] std::size_t size() const { return runs_.empty() ? 0 : runs_.back().end; }

    [[nodiscard]] const Item& item(std::size_t index) const {
        const auto before = [index](const Run& run) { return run.end <= index; };
        return kinds_[std::partition_point(runs_.begin(), runs_.end(), before)->kind];
    }

    [[nodiscard]] Position position(std::size_t index) const {
        return grid_.free ? positions_[index] : grid_.centre(cells_[index]);
    }

    /// The indices of the targets, ascending.
    [[nodiscard]] std::span<const std::size_t> targets() const { return targets_; }
    [[nodiscard]] std::span<const Cell> cells() const { return {cells_.data(), size()}; }
    [[nodiscard]] std::span<const Item> kinds() const { return kinds_; }
    [[nodiscard]] std::span<const Run> runs() const { return runs_; }

    /// A hash of the grid and the list of kinds, by which a front end knows that its tables still
    /// hold. It is 0 when there are more than a few kinds.
    [[nodiscard]] std::uint64_t signature() const { return signature_; }

private:
    friend class DisplayGenerator;

    void occupy(Cell cell) {
        occupied_.resize(grid_.cells());
        // A generator's cells are distinct by construction, so it does not mark them.
        for (; marked_ < size(); ++marked_) occupied_[cells_[marked_]] = 1;
        if (occupied_[cell] != 0) {
            const Position at = grid_.centre(cell);
            refuse("two items are in the cell at x = ", at.x, ", y = ", at.y,
                   ", but a cell holds at most one");
        }
    }

    std::size_t kind_for(const Item& item) {
        if (kinds_.size() <= few_kinds) {
            const auto found = std::find(kinds_.begin(), kinds_.end(), item);
            if (found != kinds_.end()) return static_cast<std::size_t>(found - kinds_.begin());
        }
        kinds_.push_back(item);
        sign(kinds_.size() - 1);
        return kinds_.size() - 1;
    }

    /// Adds the kinds from `first` on to the signature.
    void sign(std::size_t first) {
        if (kinds_.size() > few_kinds) {
            signature_ = 0;
            return;
        }
        if (first == 0)
            signature_ =
                Random::mix(grid_.width << 32 | grid_.height << 1 | (grid_.free ? 1U : 0U));
        for (const Item& kind : std::span(kinds_).subspan(first)) {
            std::uint64_t salt = signature_;
            for (const auto word : std::bit_cast<std::array<std::uint64_t, 4>>(kind))
                signature_ += Random::mix(word + (salt += Random::step));
        }
    }

    void extend(std::size_t kind, std::size_t count) {
        if (runs_.empty() || runs_.back().kind != kind) {
            runs_.push_back(
                {static_cast<std::uint32_t>(kind), runs_.empty() ? 0 : runs_.back().end});
        }
        runs_.back().end += static_cast<std::uint32_t>(count);
    }

    Grid grid_;
    std::vector<Item> kinds_;
    std::vector<Run> runs_;
    std::vector<Cell> cells_;          // May hold spare ones past size().
    std::vector<Position> positions_;  // On a free grid only.
    std::vector<std::size_t> targets_;
    std::vector<std::uint8_t> occupied_;
    std::uint64_t signature_ = 0;
    std::size_t marked_ = 0;  // How many leading items `occupied_` knows of.
};

}  // namespace popout::inline POPOUT_ISA
