// The paper's claims, each judged by a rule that docs/comparator.md states.
#pragma once

#include <string>
#include <vector>

#include "cli/comparator/findings.hpp"
#include "cli/comparator/inputs.hpp"
#include "cli/report/claim.hpp"

namespace cli::comparator {

/// Holds if most seeds reverse and shuffled labels do so less often; partly if only the latter.
Verdict reversal_verdict(const Evidence& evidence);

/// Those of the claims about the paper's own simulation that the evidence bears on.
std::vector<Claim> simulation_claims(const Evidence& evidence);

Claim no_hidden_layers_claim(const Evidence& evidence);

/// `usual` is the same network with feedback on each comparison, if it was trained.
Claim final_response_claim(const Evidence& evidence, const Evidence* usual = nullptr);

Claim real_features_claim(const Evidence& evidence, const PatternTable& table);

}  // namespace cli::comparator
