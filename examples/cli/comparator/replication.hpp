// The comparator's part of a report: figures 5, 6 and 7, and the paper's claims.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>

#include "cli/report/report.hpp"

namespace cli::comparator {

/// The paper's simulation and its controls, on the `seed`th range of 200 seeds. `characters` is the
/// table of the real features, or empty.
void replicate(Report& report, std::uint64_t seed, std::size_t threads,
               const std::filesystem::path& characters);

}  // namespace cli::comparator
