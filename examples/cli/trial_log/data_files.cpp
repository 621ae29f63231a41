#include "cli/trial_log/data_files.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <string>

#include "cli/io/names.hpp"

namespace cli {
namespace {

namespace fs = std::filesystem;

/// Sorts as people count, since every run of digits is padded to one width.
std::string counting_key(const std::string& name) {
    std::string key;
    for (std::size_t at = 0; at < name.size();) {
        const std::size_t end = std::min(name.find_first_not_of("0123456789", at), name.size());
        if (end == at) {
            key += static_cast<char>(std::tolower(static_cast<unsigned char>(name[at++])));
        } else {
            key += std::string(256 - (end - at), '0') + name.substr(at, end - at);
            at = end;
        }
    }
    return key + '\0' + name;
}

}  // namespace

std::vector<fs::path> find_logs(const fs::path& data, const Setting* patterns) {
    if (!fs::exists(data)) popout::refuse(data.string(), ": there is no such folder or file");
    if (!fs::is_directory(data)) return {data};
    std::vector<std::string> wanted{"*.csv", "*.tsv", "*.txt", "*.dat"};
    // The other tables that `popout simulate` writes are summaries.
    if (fs::exists(data / "run.toml") && fs::exists(data / "trials.csv")) wanted = {"trials.csv"};
    if (patterns) {
        wanted.clear();
        for (const Setting& pattern : patterns->list()) wanted.push_back(pattern.text());
    }
    std::ptrdiff_t depth = 0;
    for (const std::string& pattern : wanted) {
        depth = std::max(depth, std::ranges::count(pattern, '/'));
    }

    std::map<std::string, fs::path> found;
    for (fs::recursive_directory_iterator entry(data), end; entry != end; ++entry) {
        if (entry.depth() >= depth) entry.disable_recursion_pending();
        const std::string name = entry->path().lexically_relative(data).string();
        const auto matches = [&](const std::string& pattern) {
            constexpr int flags = FNM_PATHNAME | FNM_PERIOD | FNM_CASEFOLD;
            return fnmatch(pattern.c_str(), name.c_str(), flags) == 0;
        };
        // A spreadsheet keeps a lock file beside each table that it has open.
        const bool lock = entry->path().filename().string().starts_with("~$");
        if (!entry->is_directory() && !lock && std::ranges::any_of(wanted, matches)) {
            found[counting_key(name)] = entry->path();
        }
    }
    if (found.empty()) popout::refuse(data.string(), " has no file like ", quote_all(wanted));
    std::vector<fs::path> files;
    files.reserve(found.size());
    for (const auto& file : found) files.push_back(file.second);
    return files;
}

}  // namespace cli
