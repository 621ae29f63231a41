// A study file: a design, a model, and how to run them. docs/studies.md describes the format.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include <popout/display/design.hpp>

#include "cli/study/model_options.hpp"
#include "cli/study/read_conditions.hpp"
#include "cli/study/setting.hpp"
#include "cli/study/sweep.hpp"

namespace cli {

inline constexpr std::size_t study_format = 1;

struct Study {
    std::string title{};
    popout::Design design{};  ///< Valid, unless it has no conditions.
    ModelSpec model{};
    std::size_t observers = 16;
    std::uint64_t seed = 1;
    Sweep sweep{};
    NamedItems items{};
    Notes notes{};
    Setting top{};  ///< The whole file, for [data] and [fit], which are not read here.
};

/// The options are laid over the study's model. It is an error if the result cannot tell apart
/// two items of a condition. Messages call the text `name`.
Study parse_study(std::string_view toml, const std::string& name, const ModelOptions& options = {});

/// Refuses a newer format, and unknown keys at the top level.
void check_top_level(const Setting& top);

}  // namespace cli
