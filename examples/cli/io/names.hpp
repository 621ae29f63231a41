// Matching the names that users type to the names that the program knows.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>

namespace cli {

/// What is left of a name without letter case, spaces, '_', '-' and '.', and with "color" spelt
/// "colour". Names with the same key are the same name.
std::string name_key(std::string_view name);

/// Whether the text is the lower-case word, in any case.
inline bool is_word(std::string_view text, std::string_view word) {
    return std::ranges::equal(text, word, [](char written, char letter) {
        return written == letter || (letter >= 'a' && written == letter - 'a' + 'A');
    });
}

/// "; did you mean 'lambda'?" if a known name is within a few edits of this one, or else nothing.
std::string suggestion(std::string_view name, std::span<const std::string> known);

/// A user's text for a message: in quotes, on one line, and cut short if it is long.
std::string quote(std::string_view text);

/// "'a', 'b', 'c'", cut short if there are many.
std::string quote_all(std::span<const std::string> names);

}  // namespace cli
