// run.toml: what made a folder's results.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "cli/model/model_spec.hpp"
#include "cli/study/sweep.hpp"

namespace cli {

/// Top-level keys: the format, the command, its input, the seed and the program's version.
std::string record_head(std::string_view command, const std::filesystem::path& input,
                        std::uint64_t seed);

/// [model] and any [sweep], as a study would give them, with every default spelt out.
std::string record_model(const ModelSpec& model, const Sweep& sweep = {});

}  // namespace cli
