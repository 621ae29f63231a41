// popout simulate: a study file to trials, summaries and plots.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "cli/study/model_options.hpp"

namespace cli {

struct SimulateOptions {
    std::filesystem::path study{};
    std::filesystem::path out = "out";
    ModelOptions model{};
    std::optional<std::uint64_t> seed{};  ///< This and the next replace the study's.
    std::optional<std::size_t> observers{};
    std::size_t threads = 0;
    std::string shard{};  ///< "i/n", or empty for the whole sweep.
    bool summary_only = false;
    bool no_plots = false;
};

void run_simulate(const SimulateOptions& options);

}  // namespace cli
