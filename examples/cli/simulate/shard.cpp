#include "cli/simulate/shard.hpp"

#include <cmath>
#include <fstream>

#include "cli/io/names.hpp"
#include "cli/io/numbers.hpp"
#include "cli/study/sweep.hpp"

namespace cli {

Shard Shard::parse(const std::string& text) {
    if (text.empty()) return {};
    const std::size_t slash = text.find('/');
    const double index = parse_number(text.substr(0, slash)).value_or(0);
    const double count =
        slash == std::string::npos ? 0 : parse_number(text.substr(slash + 1)).value_or(0);
    if (index != std::floor(index) || count != std::floor(count) || index < 1 || index > count ||
        count > max_sweep_points) {
        popout::refuse("--shard is ", quote(text), ", but must be i/n, with i from 1 to n and n ",
                       "at most ", max_sweep_points);
    }
    return {static_cast<std::size_t>(index), static_cast<std::size_t>(count)};
}

std::string Shard::folder_name() const {
    const std::string zeros(popout::text(count).size() - popout::text(index).size(), '0');
    return popout::text("shard-", zeros, index, "-of-", count);
}

std::string Shard::record() const { return popout::text("shard = \"", index, '/', count, '"'); }

void Shard::check_folder(const std::filesystem::path& folder) const {
    std::ifstream earlier(folder / "run.toml");
    for (std::string line; std::getline(earlier, line);) {
        if (line.starts_with("shard = ") && line.ends_with(popout::text('/', count, '"')) &&
            line != record()) {
            popout::refuse(folder.string(), " holds the results of ", line,
                           "; give each shard its own --out");
        }
    }
}

}  // namespace cli
