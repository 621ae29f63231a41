// popout figures: both papers' figures, and a report that sets each claim beside its measured
// value.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>

namespace cli {

struct FiguresOptions {
    std::filesystem::path out = "out";
    std::uint64_t seed = 1;
    std::size_t threads = 0;
    /// The table of the Chinese characters' features, if the user has it.
    std::filesystem::path characters;
};

void run_figures(const FiguresOptions& options);

}  // namespace cli
