// popout fit: a study file and people's logs to parameters, predictions and scores.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/study/model_options.hpp"

namespace cli {

/// Those that are given replace the study's.
struct FitCommand {
    std::filesystem::path study{};
    std::filesystem::path data{};
    std::filesystem::path out = "out";
    ModelOptions model{};
    std::vector<std::string> compare{};
    std::optional<std::uint64_t> seed{};
    std::optional<std::size_t> starts{};
    std::optional<std::size_t> bootstrap{};
    std::size_t threads = 0;
    bool pooled = false;
    bool recover = false;
    bool no_plots = false;
};

void run_fit(const FitCommand& command);

}  // namespace cli
