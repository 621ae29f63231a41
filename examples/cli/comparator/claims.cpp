#include "cli/comparator/claims.hpp"

#include "cli/io/numbers.hpp"

namespace cli::comparator {
namespace {

using popout::text;
using Flag = double Findings::*;

/// Holds if the whole interval is above one half, and partly if only the share itself is.
Verdict in_most_seeds(const Evidence& evidence, Flag flag) {
    if (evidence[flag].low > 0.5) return Verdict::holds;
    return evidence[flag].mean > 0.5 ? Verdict::partly : Verdict::fails;
}

Verdict both(Verdict a, Verdict b) { return a == b ? a : Verdict::partly; }

std::string of_seeds(const Evidence& evidence, Flag flag) {
    const std::size_t count = evidence.seeds().size();
    return text(evidence.describe(flag), " of ", count, count == 1 ? " seed" : " seeds");
}

std::string reversal_rates(const Evidence& evidence) {
    return text(of_seeds(evidence, &Findings::reverses), "; with shuffled labels ",
                evidence.describe(&Findings::shuffled), "; the opposite pattern ",
                evidence.describe(&Findings::opposite));
}

Claim claim_on(const Evidence& evidence, const std::string& claim, Verdict verdict,
               const std::string& measured) {
    const std::size_t diverged = evidence.diverged();
    return {"Popov & Reder", claim, verdict,
            diverged == 0 ? measured : text(measured, "; ", diverged, " diverged")};
}

}  // namespace

Verdict reversal_verdict(const Evidence& evidence) {
    if (!(evidence[&Findings::beyond_chance].low > 0) ||
        evidence[&Findings::reverses].low <= evidence[&Findings::shuffled].mean) {
        return Verdict::fails;
    }
    return both(Verdict::holds, in_most_seeds(evidence, &Findings::reverses));
}

std::vector<Claim> simulation_claims(const Evidence& evidence) {
    std::vector<Claim> claims;
    const auto judge = [&](const char* claim, Flag flag, const std::string& detail = "") {
        if (!evidence.has(flag)) return;
        claims.push_back(claim_on(evidence, claim, in_most_seeds(evidence, flag),
                                  of_seeds(evidence, flag) + detail));
    };
    judge("The network learns the task to 70% accuracy", &Findings::learned,
          evidence.has(&Findings::learned_at)
              ? text(", at a median of ", evidence.median(&Findings::learned_at), " updates")
              : "");
    judge("Frequent sets are learned better", &Findings::frequent_better,
          "; accuracy is higher by " + evidence.describe(&Findings::frequency_effect));
    judge("The match unit first falls for targets and distractors", &Findings::falls_first,
          text("; to ", fixed(evidence[&Findings::early_match].mean, 3), " by update ",
               early_updates));
    judge("The frequency effect is larger for targets than for distractors",
          &Findings::larger_for_targets);
    judge("Hidden 1 keeps the input's order of distances", &Findings::hidden1_keeps);
    judge("Hidden 2 reverses the input's order of distances", &Findings::hidden2_reverses);
    if (evidence.has(&Findings::reverses)) {
        claims.push_back(claim_on(evidence, "The similarity effect reverses with training",
                                  reversal_verdict(evidence), reversal_rates(evidence)));
    }
    return claims;
}

Claim no_hidden_layers_claim(const Evidence& evidence) {
    // The 95% interval must rule out a reversal in one run out of ten.
    const popout::Estimate reverses = evidence[&Findings::reverses];
    const bool trained = evidence.diverged() == 0;
    return claim_on(
        evidence, "There is no reversal without hidden layers",
        both(verdict_of(reverses.mean < 0.1), verdict_of(trained && reverses.high < 0.1)),
        text("reversal in ", reversal_rates(evidence), "; final accuracy ",
             evidence.describe(&Findings::accuracy)));
}

Claim final_response_claim(const Evidence& evidence, const Evidence* usual) {
    // In people the effect is on absent trials alone, so it must also leave the present ones.
    const Verdict larger = in_most_seeds(evidence, &Findings::larger_on_absent);
    const bool left = evidence[&Findings::present_effect].high < popout::ReversalCriterion{}.margin;
    return claim_on(
        evidence,
        "Proposed: feedback on the final response only moves the frequency effect to absent trials",
        larger == Verdict::fails ? larger : both(larger, verdict_of(left)),
        text("larger on absent trials in ", of_seeds(evidence, &Findings::larger_on_absent),
             usual != nullptr ? text(", against ", usual->describe(&Findings::larger_on_absent),
                                     " with feedback on each comparison")
                              : "",
             "; the effect is ", evidence.describe(&Findings::absent_effect),
             " on absent trials and ", evidence.describe(&Findings::present_effect),
             " on present ones"));
}

Claim real_features_claim(const Evidence& evidence, const PatternTable& table) {
    return claim_on(
        evidence,
        text("The frequency effect and the reversal are the same with the ", table.stimuli.width(),
             " real features"),
        both(in_most_seeds(evidence, &Findings::frequent_better), reversal_verdict(evidence)),
        text("frequent sets better in ", evidence.describe(&Findings::frequent_better),
             "; reversal in ", reversal_rates(evidence)));
}

}  // namespace cli::comparator
