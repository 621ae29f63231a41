#include "../harness.hpp"
#include "cli/figures/effect_criteria.hpp"

namespace {

cli::Effects effects_of(const cli::ModelSpec& model) {
    return cli::measure_effects(model, {.observers = 4, .seed = 11});
}

cli::Verdict verdict_on(std::string_view name, const cli::Effects& effects) {
    for (const cli::EffectCriterion& effect : cli::effect_criteria()) {
        if (effect.name == name) return effect.judge(effects).verdict.value();
    }
    throw std::invalid_argument("there is no such effect");
}

void check_looks_human(const cli::SearchEffects& search) {
    CHECK(cli::clearly_positive(search.present_slope, 4));
    CHECK(cli::clearly_positive(cli::difference(search.absent_slope, search.present_slope), 4));
    CHECK(cli::mean_of(search.misses) > 1);
    CHECK(cli::mean_of(search.misses) < 10);
}

}  // namespace

TEST_CASE("the paper's model never errs, shows no priming in rank, and trades off λ") {
    const cli::Effects effects = effects_of({});
    // Tied items share the mean rank, and an absent trial inspects them all.
    CHECK(cli::mean_of(effects.unguided.present_slope) == doctest::Approx(12.5).epsilon(0.03));
    CHECK(cli::mean_of(effects.unguided.absent_slope) == doctest::Approx(25));
    CHECK(cli::mean_of(effects.conjunction.misses) == 0);
    CHECK(verdict_on("Misses rise with set size", effects) == cli::Verdict::fails);
    CHECK(verdict_on("Position priming", effects) == cli::Verdict::fails);
    CHECK(verdict_on("The trade-off in λ", effects) == cli::Verdict::holds);
}

TEST_CASE("Guided Search 2.0 looks human, and misses rare targets as its staircase predicts") {
    const cli::Effects effects = effects_of({.guidance = "gs2", .response = "threshold"});
    check_looks_human(effects.conjunction);
    // Each miss undoes the steps of 14 correct rejections.
    CHECK(cli::mean_of(effects.conjunction.misses) == doctest::Approx(100.0 / 14).epsilon(0.1));
    CHECK(cli::mean_of(effects.rare_targets.misses) == doctest::Approx(900.0 / 14).epsilon(0.1));
    CHECK(verdict_on("More misses at low prevalence", effects) == cli::Verdict::holds);
    CHECK(verdict_on("A colour-switch cost that fades", effects) == cli::Verdict::fails);
}

TEST_CASE("the learned competitive model looks human, and is primed by colour and place") {
    const cli::Effects effects = effects_of({.response = "learned", .locations = "learned"});
    check_looks_human(effects.conjunction);
    const auto& cost = effects.priming.colour_cost;
    CHECK(cli::clearly_positive(cli::difference(cost.front(), cost.back()), 5));
    CHECK(cli::clearly_positive(effects.priming.place_cost, 1));
    CHECK(cli::clearly_positive(effects.conjunction.skew, 0.5));
}
