#include "cli/report/claim.hpp"

#include "cli/io/csv_writer.hpp"

namespace cli {

std::string_view verdict_name(Verdict verdict) {
    if (verdict == Verdict::holds) return "holds";
    return verdict == Verdict::partly ? "partly" : "fails";
}

Verdict verdict_of(std::size_t parts_that_hold, std::size_t parts) {
    if (parts_that_hold == 0) return Verdict::fails;
    return parts_that_hold == parts ? Verdict::holds : Verdict::partly;
}

void write_claims(OutputFolder& out, std::span<const Claim> claims) {
    CsvWriter csv(out, "claims.csv", {"paper", "claim", "verdict", "measured"});
    for (const Claim& one : claims) {
        csv.row(one.paper, one.claim, verdict_name(one.verdict), one.measured);
    }
}

}  // namespace cli
