// Verdicts follow the evidence, whichever way it points.
#include "cli/comparator/claims.hpp"

#include <doctest/doctest.h>

using cli::Verdict;
using cli::comparator::Evidence;
using cli::comparator::Findings;

namespace {

/// Of 100 seeds, so many reverse, and shuffled labels do so at this rate.
Evidence reversals(int count, double shuffled) {
    Evidence evidence;
    for (int seed = 0; seed < 100; ++seed) {
        const double reverses = seed < count ? 1 : 0;
        evidence.add({.reverses = reverses,
                      .opposite = 0,
                      .shuffled = shuffled,
                      .beyond_chance = reverses - shuffled});
    }
    return evidence;
}

}  // namespace

TEST_CASE("comparator claims: a share has Wilson's interval") {
    // The roots p of (0.2 − p)² = 1.96²·p(1 − p)/100.
    const popout::Estimate share = reversals(20, 0)[&Findings::reverses];
    CHECK(share.low == doctest::Approx(0.1333669));
    CHECK(share.high == doctest::Approx(0.2888292));
}

TEST_CASE("comparator claims: a reversal must beat shuffled labels, and occur in most seeds") {
    CHECK(reversal_verdict(reversals(80, 0.15)) == Verdict::holds);
    CHECK(reversal_verdict(reversals(40, 0.15)) == Verdict::partly);
    CHECK(reversal_verdict(reversals(18, 0.15)) == Verdict::fails);
    CHECK(reversal_verdict(reversals(80, 0.8)) == Verdict::fails);
}

TEST_CASE("comparator claims: no reversal means fewer than one run in ten") {
    CHECK(no_hidden_layers_claim(reversals(1, 0)).verdict == Verdict::holds);
    CHECK(no_hidden_layers_claim(reversals(8, 0)).verdict == Verdict::partly);
    CHECK(no_hidden_layers_claim(reversals(20, 0)).verdict == Verdict::fails);
}
