// People's figures are computed from the public data of Wolfe, Palmer & Horowitz (2010) and of
// Gokce et al. (2014), as means over people.
#include "cli/figures/effect_criteria.hpp"

#include <algorithm>

#include "cli/io/numbers.hpp"

namespace cli {
namespace {

struct Slopes {
    double present;
    double absent;
};

constexpr Slopes people_conjunction{9.2, 26.1};
constexpr Slopes people_unguided{43.1, 95.3};
constexpr double people_misses_at_3 = 2.2;
constexpr double people_misses_at_18 = 4.9;
constexpr double people_skew = 2.8;
constexpr double people_place_cost = 38.5;

/// Holds within a factor of two of people's value, and partly if it is there at a tenth of it.
Verdict against_people(const Sample& effect, double people) {
    if (!clearly_positive(effect, people / 10)) return Verdict::fails;
    const double share = mean_of(effect) / people;
    return share >= 0.5 && share <= 2 ? Verdict::holds : Verdict::partly;
}

/// Fails without the effect itself. Otherwise holds only if it has the right size and details.
Verdict with_details(Verdict effect, bool details) {
    return effect == Verdict::holds && !details ? Verdict::partly : effect;
}

std::string figures(const std::vector<double>& values, const char* separator, int decimals = 1) {
    std::vector<std::string> parts(values.size());
    std::ranges::transform(values, parts.begin(), [&](double x) { return fixed(x, decimals); });
    return joined(parts, separator);
}

TableCell human_conjunction(const Effects& effects) {
    const SearchEffects& search = effects.conjunction;
    const bool details =
        clearly_positive(difference(search.absent_slope, search.present_slope), 1) &&
        against_people(search.absent_slope, people_conjunction.absent) == Verdict::holds &&
        against_people(search.misses_at_18, people_misses_at_18) == Verdict::holds;
    return {
        figures({mean_of(search.present_slope), mean_of(search.absent_slope),
                 mean_of(search.misses_at_18)},
                ", "),
        with_details(against_people(search.present_slope, people_conjunction.present), details)};
}

/// "About 2 to 3" is taken as 10% wider at each end.
TableCell slope_ratio(const SearchEffects& search) {
    if (!clearly_positive(search.present_slope, 1)) return {"no slope", Verdict::fails};
    const double ratio = mean_of(search.absent_slope) / mean_of(search.present_slope);
    const bool steeper = clearly_positive(difference(search.absent_slope, search.present_slope), 1);
    return {fixed(ratio, 2), with_details(verdict_of(steeper), ratio >= 1.8 && ratio <= 3.3)};
}

TableCell rising_misses(const Effects& effects) {
    const SearchEffects& search = effects.conjunction;
    return {figures({mean_of(search.misses_at_3), mean_of(search.misses_at_18)}, " → "),
            against_people(difference(search.misses_at_18, search.misses_at_3),
                           people_misses_at_18 - people_misses_at_3)};
}

TableCell prevalence_effect(const Effects& effects) {
    const Sample& usual = effects.conjunction.misses;
    const Sample& rare = effects.rare_targets.misses;
    return {figures({mean_of(usual), mean_of(rare)}, " → "),
            verdict_of(clearly_positive(difference(rare, usual), 1))};
}

TableCell right_skew(const Effects& effects) {
    const Sample& skew = effects.conjunction.skew;
    return {fixed(mean_of(skew), 1), against_people(skew, people_skew)};
}

/// The cost must last to the fifth trial, and have lost three quarters by the eighth.
TableCell colour_priming(const Effects& effects) {
    const auto& cost = effects.priming.colour_cost;
    const bool fades = clearly_positive(cost[4], people_colour_cost[4] / 10) &&
                       mean_of(cost[7]) < mean_of(cost[0]) / 4;
    return {figures({mean_of(cost[0]), mean_of(cost[4]), mean_of(cost[7])}, ", "),
            with_details(against_people(cost[0], people_colour_cost[0]), fades)};
}

TableCell place_priming(const Effects& effects) {
    const Sample& cost = effects.priming.place_cost;
    return {fixed(mean_of(cost), 1), against_people(cost, people_place_cost)};
}

/// The highest λ must make a change cheaper than the lowest does, and settled search slower.
TableCell trade_off(const Effects& effects) {
    if (effects.changes.empty()) return {"has no λ", Verdict::fails};
    constexpr double least = 10;
    const TaskChange& stable = effects.changes.front();
    const TaskChange& nimble = effects.changes.back();
    const bool cheaper = clearly_positive(difference(stable.cost, nimble.cost), least);
    const bool slower = clearly_positive(difference(nimble.settled_rt, stable.settled_rt), least);
    return {figures({mean_of(stable.cost), mean_of(nimble.cost)}, " → ", 0) + "; " +
                figures({mean_of(stable.settled_rt), mean_of(nimble.settled_rt)}, " → ", 0),
            verdict_of((cheaper ? 1U : 0U) + (slower ? 1U : 0U), 2)};
}

}  // namespace

std::vector<EffectCriterion> effect_criteria() {
    const auto ratio = [](Slopes slopes) { return fixed(slopes.absent / slopes.present, 1); };
    const auto& colour = people_colour_cost;
    return {
        {"Human conjunction search", "present and absent ms/item, % misses at 18 items",
         figures({people_conjunction.present, people_conjunction.absent, people_misses_at_18},
                 ", "),
         human_conjunction},
        {"Absent slope 2–3× in conjunction search", "ratio", ratio(people_conjunction),
         [](const Effects& effects) { return slope_ratio(effects.conjunction); }},
        {"Absent slope 2–3× in unguided search", "ratio", ratio(people_unguided),
         [](const Effects& effects) { return slope_ratio(effects.unguided); }},
        {"Misses rise with set size", "% at 3 → 18 items",
         figures({people_misses_at_3, people_misses_at_18}, " → "), rising_misses},
        {"More misses at low prevalence", "% at 50% → 10% targets", "not in these data",
         prevalence_effect},
        {"Right-skewed RTs", "skewness of hits at 18 items", fixed(people_skew, 1), right_skew},
        {"A colour-switch cost that fades", "ms at 1, 5 and 8 trials back",
         figures({colour[0], colour[4], colour[7]}, ", "), colour_priming},
        {"Position priming", "ms", fixed(people_place_cost, 1), place_priming},
        {"The trade-off in λ", "cost of a change of task; settled RT, in ms at low → high λ",
         "not in these data", trade_off},
    };
}

}  // namespace cli
