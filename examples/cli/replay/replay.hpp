// popout replay: a table of items to each item's saliency and each trial's response.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>

#include "cli/study/model_options.hpp"

namespace cli {

struct ReplayOptions {
    std::filesystem::path file{};
    std::filesystem::path out = "out";
    std::filesystem::path study{};  ///< Only its [model] is read.
    ModelOptions model{};
    std::uint64_t seed = 1;
    std::size_t threads = 0;
    std::string explain{};  ///< A trial, or its full name, such as "a/12".
    std::string grid{};     ///< "8x8", or empty for one that fits the items.
    double cell = 1;        ///< In the units of the table's x and y.
    bool size = false;
    bool file_order = false;
    bool save_observer = false;
    std::filesystem::path load_observer{};
};

void run_replay(const ReplayOptions& options);

}  // namespace cli
