// TableReader: finding columns by name.
#include <algorithm>
#include <map>

#include "cli/io/names.hpp"
#include "cli/io/table_reader.hpp"

namespace cli {

std::optional<Column> TableReader::find(const Names& names) const {
    for (const std::string& name : names) {
        // The exact spelling settles it where a file has both "rt" and "RT".
        const bool exact = std::ranges::find(header_, name) != header_.end();
        const Names& among = exact ? header_ : keys_;
        const std::string wanted = exact ? name : name_key(name);
        const auto first = std::ranges::find(among, wanted);
        if (first == among.end()) continue;
        const auto second = std::find(first + 1, among.end(), wanted);
        if (second != among.end()) {
            popout::refuse(file(), ':', header_line_, ':', second - among.begin() + 1, ": columns ",
                           first - among.begin() + 1, " and ", second - among.begin() + 1,
                           " are both named ", quote(name), "; rename or remove one");
        }
        return Column{static_cast<std::size_t>(first - among.begin())};
    }
    return std::nullopt;
}

Column TableReader::column(const Names& names) const {
    if (const auto found = find(names)) return *found;
    std::string wanted;
    std::string advice;
    for (const std::string& name : names) {
        wanted += popout::text(wanted.empty() ? "" : " or ", quote(name));
        if (advice.empty()) advice = suggestion(name, header_);
    }
    const std::string cause =
        popout::text(file(), ':', header_line_, ":1: there is no column ", wanted);
    if (!layout_.has_header) popout::refuse(cause, "; the row has ", header_.size());
    popout::refuse(cause, " among ", quote_all(header_), advice);
}

std::vector<Column> TableReader::numbered(std::string_view prefix) const {
    const std::string stem = name_key(prefix);
    std::multimap<std::size_t, Column> by_number;
    for (std::size_t i = 0; i < keys_.size(); ++i) {
        if (!keys_[i].starts_with(stem)) continue;
        const char* end = keys_[i].data() + keys_[i].size();
        std::size_t number = 0;
        const auto [stop, error] = std::from_chars(keys_[i].data() + stem.size(), end, number);
        if (error == std::errc{} && stop == end) by_number.emplace(number, Column{i});
    }
    std::vector<Column> columns;
    for (const auto& [number, found] : by_number) {
        if (number != columns.size() + 1) {
            popout::refuse(file(), ':', header_line_, ':', found.index + 1, ": found column ",
                           quote(header_[found.index]), " where ", prefix, columns.size() + 1,
                           " should come next; number them from 1, without gaps or repeats");
        }
        columns.push_back(found);
    }
    return columns;
}

std::vector<Column> TableReader::columns_except(const Names& unwanted) const {
    Names unwanted_keys(unwanted.size());
    std::ranges::transform(unwanted, unwanted_keys.begin(), name_key);
    std::vector<Column> columns;
    for (std::size_t i = 0; i < keys_.size(); ++i) {
        if (std::ranges::count(unwanted_keys, keys_[i]) == 0) columns.push_back({i});
    }
    return columns;
}

Names TableReader::names(std::span<const Column> columns) const {
    Names chosen;
    for (const Column one : columns) chosen.push_back(header_[one.index]);
    return chosen;
}

}  // namespace cli
