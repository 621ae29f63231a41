// What a paper says, beside what this run measured.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "cli/io/output_folder.hpp"

namespace cli {

enum class Verdict : std::uint8_t { holds, partly, fails };

std::string_view verdict_name(Verdict verdict);

/// Holds if all of a claim's parts do, and fails if none does.
Verdict verdict_of(std::size_t parts_that_hold, std::size_t parts);
inline Verdict verdict_of(bool holds) { return holds ? Verdict::holds : Verdict::fails; }

struct Claim {
    std::string paper;
    std::string claim;
    Verdict verdict = Verdict::fails;
    std::string measured;
};

/// Writes claims.csv.
void write_claims(OutputFolder& out, std::span<const Claim> claims);

}  // namespace cli
