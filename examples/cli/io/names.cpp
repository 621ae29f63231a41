#include "cli/io/names.hpp"

#include <algorithm>
#include <locale>
#include <numeric>
#include <vector>

#include "popout/detail/check.hpp"

namespace cli {
namespace {

constexpr std::size_t longest_shown = 60;

/// Insertions, deletions, replacements and swaps of neighbours that turn one word into the other.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    std::vector<std::size_t> above = row;
    std::vector<std::size_t> two_above = row;
    for (std::size_t i = 1; i <= a.size(); ++i) {
        two_above.swap(above);
        above.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min(
                {above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return row.back();
}

/// With '?' for each byte that is not UTF-8, such as the accents of a file that Excel saved.
std::string as_utf8(std::string_view text) {
    const auto& utf8 =
        std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic());
    std::u8string bytes(text.begin(), text.end());
    const char8_t* end = bytes.data() + bytes.size();
    for (char8_t* at = bytes.data(); at != end;) {
        std::mbstate_t state{};
        at += utf8.length(state, at, end, bytes.size());
        if (at != end) *at = u8'?';
    }
    return {bytes.begin(), bytes.end()};
}

}  // namespace

std::string name_key(std::string_view name) {
    std::string key;
    for (const char letter : name) {
        if (letter == ' ' || letter == '_' || letter == '-' || letter == '.') continue;
        key += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
        if (key.ends_with("color")) key.insert(key.size() - 1, "u");
        if (key.ends_with("\u00a0")) key.resize(key.size() - 2);
    }
    return key;
}

std::string suggestion(std::string_view name, std::span<const std::string> known) {
    const std::string key = name_key(name.substr(0, longest_shown));
    std::size_t least = (key.size() + 1) / 3 + 1;
    std::string advice;
    for (const std::string& candidate : known) {
        const std::size_t distance =
            edit_distance(key, name_key(candidate.substr(0, longest_shown)));
        if (distance < least) {
            least = distance;
            advice = popout::text("; did you mean ", quote(candidate), '?');
        }
    }
    return advice;
}

std::string quote(std::string_view text) {
    std::size_t length = std::min(text.size(), longest_shown);
    // Not in the middle of a UTF-8 character.
    while (length > 0 && length < text.size() && (text[length] & 0xc0) == 0x80) --length;
    std::string shown = as_utf8(text.substr(0, length));
    std::ranges::replace_if(
        shown, [](unsigned char byte) { return byte < ' '; }, ' ');
    return popout::text('\'', shown, length < text.size() ? "...'" : "'");
}

std::string quote_all(std::span<const std::string> names) {
    constexpr std::size_t most_shown = 20;
    std::string list;
    for (const std::string& name : names.first(std::min(names.size(), most_shown))) {
        list += popout::text(list.empty() ? "" : ", ", quote(name));
    }
    if (names.size() <= most_shown) return list;
    return popout::text(list, " and ", names.size() - most_shown, " more");
}

}  // namespace cli
