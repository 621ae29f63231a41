// What a simulation keeps: running sums for each observer and type of trial.
#pragma once

#include <algorithm>
#include <compare>
#include <cstddef>
#include <span>
#include <vector>

#include "popout/display/design.hpp"
#include "popout/experiment/estimate.hpp"
#include "popout/observer.hpp"

namespace popout::inline POPOUT_ISA {

/// A cell of the design.
struct DesignCell {
    std::size_t condition = 0;
    std::size_t set_size = 0;
    bool present = true;

    auto operator<=>(const DesignCell&) const = default;
};

/// One observer's measured trials in one cell.
struct Tally {
    double trials = 0;
    double correct = 0;
    double rt_sum = 0;  ///< Over correct trials.
    double rank_sum = 0;

    void add(const Outcome& outcome) {
        const double right = outcome.correct() ? 1 : 0;
        trials += 1;
        correct += right;
        rt_sum += right * outcome.rt;
        rank_sum += outcome.rank;
    }

    [[nodiscard]] double rt() const { return correct > 0 ? rt_sum / correct : missing; }
    [[nodiscard]] double rank() const { return trials > 0 ? rank_sum / trials : missing; }
    [[nodiscard]] double error_rate() const { return trials > 0 ? 1 - correct / trials : missing; }

    bool operator==(const Tally&) const = default;
};

/// Each figure is a mean over observers, with its interval.
class Summary {
public:
    Summary(const Design& design, std::size_t observers)
        : observers_(observers), conditions_(design.conditions.size()) {
        for (const Block& block : schedule(design)) {
            const double prevalence = block.prevalence.value_or(design.prevalence);
            for (const std::size_t condition : block.conditions) {
                for (const std::size_t size : set_sizes(block, design.conditions[condition])) {
                    if (prevalence < 1) cells_.push_back({condition, size, false});
                    if (prevalence > 0) cells_.push_back({condition, size, true});
                }
            }
        }
        std::sort(cells_.begin(), cells_.end());
        cells_.erase(std::unique(cells_.begin(), cells_.end()), cells_.end());
        tallies_.resize(observers * cells_.size());
    }

    [[nodiscard]] std::size_t observers() const { return observers_; }

    /// The cells that the design can produce, in ascending order.
    [[nodiscard]] std::span<const DesignCell> cells() const { return cells_; }

    [[nodiscard]] std::size_t index(const DesignCell& cell) const {
        const auto found = std::lower_bound(cells_.begin(), cells_.end(), cell);
        if (found == cells_.end() || *found != cell) {
            refuse("the design has no target-", cell.present ? "present" : "absent",
                   " trials of condition ", cell.condition, " at set size ", cell.set_size);
        }
        return static_cast<std::size_t>(found - cells_.begin());
    }

    /// One observer's tallies, in the order of cells().
    std::span<Tally> tallies(std::size_t observer) {
        return {tallies_.data() + observer * cells_.size(), cells_.size()};
    }

    [[nodiscard]] const Tally& tally(std::size_t observer, const DesignCell& cell) const {
        return tallies_.at(observer * cells_.size() + index(cell));
    }

    /// The estimate of measure(observer).
    template <class Measure>
    [[nodiscard]] Estimate over_observers(Measure measure) const {
        std::vector<double> values(observers_);
        for (std::size_t observer = 0; observer < observers_; ++observer)
            values[observer] = measure(observer);
        return estimate(values);
    }

    /// Mean RT of correct trials, in ms.
    [[nodiscard]] Estimate rt(const DesignCell& cell) const {
        return over_observers([&](std::size_t observer) { return tally(observer, cell).rt(); });
    }

    [[nodiscard]] Estimate rank(const DesignCell& cell) const {
        return over_observers([&](std::size_t observer) { return tally(observer, cell).rank(); });
    }

    [[nodiscard]] Estimate error_rate(const DesignCell& cell) const {
        return over_observers(
            [&](std::size_t observer) { return tally(observer, cell).error_rate(); });
    }

    /// Mean RT against set size, in ms an item; missing with fewer than two set sizes.
    [[nodiscard]] Estimate slope(std::size_t condition = 0, bool present = true) const {
        return over_observers(
            [&](std::size_t observer) { return slope_of(observer, condition, present); });
    }

    [[nodiscard]] double slope_of(std::size_t observer, std::size_t condition, bool present) const {
        check_range("the condition", condition, between(0, static_cast<double>(conditions_) - 1));
        Regression line;
        for (auto cell =
                 std::lower_bound(cells_.begin(), cells_.end(), DesignCell{condition, 0, false});
             cell != cells_.end() && cell->condition == condition; ++cell) {
            if (cell->present == present)
                line.add(static_cast<double>(cell->set_size), tally(observer, *cell).rt());
        }
        return line.slope();
    }

    bool operator==(const Summary&) const = default;

private:
    std::size_t observers_;
    std::size_t conditions_;
    std::vector<DesignCell> cells_;
    std::vector<Tally> tallies_;
};

}  // namespace popout::inline POPOUT_ISA
