// The displays of one block, trial after trial.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "popout/display/design.hpp"
#include "popout/display/generator.hpp"

namespace popout::inline POPOUT_ISA {

/// What the design chose for a trial.
struct TrialType {
    std::size_t condition = 0;
    std::size_t set_size = 0;
    bool present = false;
    bool swapped = false;  ///< The target and the first distractor kind have exchanged looks.

    bool operator==(const TrialType&) const = default;
};

class TrialSequence {
public:
    /// `block` is one of schedule(design), and the design is valid.
    TrialSequence(const Design& design, const Block& block, Random random)
        : generator_(design.grid, design.places),
          prevalence_(block.prevalence.value_or(design.prevalence)),
          swap_probability_(design.swap_probability),
          streak_(design.streak),
          random_(random) {
        for (const std::size_t index : block.conditions) {
            const Condition& condition = design.conditions[index];
            choices_.push_back({index, condition, condition, set_sizes(block, condition)});
        }
        constant_ = choices_.size() == 1 && choices_[0].set_sizes.size() == 1 &&
                    (prevalence_ == 0 || prevalence_ == 1) && swap_probability_ == 0 &&
                    !choices_[0].condition.streak_variation.any();
    }

    /// The next trial's display, valid until the following call.
    const Display& next() {
        if (stale_ || !constant_) choose();
        return generator_.place(random_);
    }

    [[nodiscard]] const TrialType& type() const { return type_; }

private:
    struct Choice {
        std::size_t index;
        Condition condition;
        Condition shown;  // With the streak's variation and any swap.
        std::vector<std::size_t> set_sizes;
    };

    [[gnu::noinline]] void choose() {
        if (++place_in_streak_ >= streak_length_) begin_streak();
        Choice& choice = choices_[current_];
        const TrialType type{
            .condition = choice.index,
            .set_size = choice.set_sizes[pick(choice.set_sizes.size())],
            .present = happens(prevalence_),
            .swapped = type_.swapped != happens(swap_probability_),
        };
        if (!stale_ && type == type_) return;
        type_ = type;
        const auto swap_looks = [&] {
            if (type.swapped) std::swap(choice.shown.target, choice.shown.distractors[0].item);
        };
        swap_looks();
        stale_ = generator_.compose(choice.shown, type.set_size, type.present, random_);
        swap_looks();
    }

    void begin_streak() {
        place_in_streak_ = 0;
        streak_length_ = streak_.shortest + pick(streak_.longest - streak_.shortest + 1);
        current_ = pick(choices_.size());
        Choice& choice = choices_[current_];
        const Variation& variation = choice.condition.streak_variation;
        if (!variation.any()) return;
        Item shift{.orientation = 0, .colour = 0, .size = 0};
        variation.apply({&shift, 1}, random_);
        const auto shifted = [&](const Item& item) {
            return Item{item.orientation + shift.orientation, item.colour + shift.colour,
                        item.size + shift.size, item.identity};
        };
        choice.shown.target = shifted(choice.condition.target);
        for (std::size_t k = 0; k < choice.shown.distractors.size(); ++k) {
            choice.shown.distractors[k].item = shifted(choice.condition.distractors[k].item);
        }
        stale_ = true;
    }

    std::size_t pick(std::size_t options) { return options == 1 ? 0 : random_.below(options); }
    bool happens(double chance) { return chance == 1 || (chance != 0 && random_.chance(chance)); }

    DisplayGenerator generator_;
    std::vector<Choice> choices_;
    double prevalence_;
    double swap_probability_;
    Streak streak_;
    Random random_;
    TrialType type_;
    std::size_t current_ = 0;
    std::size_t place_in_streak_ = 0;
    std::size_t streak_length_ = 0;
    bool constant_ = false;  // Every trial is of one type.
    bool stale_ = true;      // The generator's items must be chosen again.
};

}  // namespace popout::inline POPOUT_ISA
