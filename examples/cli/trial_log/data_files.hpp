// Which files of a folder are trial logs.
#pragma once

#include <filesystem>
#include <vector>

#include "cli/study/setting.hpp"

namespace cli {

/// The files that match `patterns` (if null, every table), with "s2" before "s10". `data` may also
/// be a single file.
std::vector<std::filesystem::path> find_logs(const std::filesystem::path& data,
                                             const Setting* patterns);

}  // namespace cli
