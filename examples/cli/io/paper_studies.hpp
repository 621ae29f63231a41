// The study files of examples/studies/paper/, which the build embeds in the program.
#pragma once

#include <map>
#include <string_view>

namespace cli {

/// The text of each file, by its name without ".toml".
std::map<std::string_view, std::string_view> paper_studies();

/// The text of one of them. Throws if there is none of that name.
std::string_view paper_study(std::string_view name);

}  // namespace cli
