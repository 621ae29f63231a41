// Numbers to and from text, the same in every locale.
#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace cli {

/// The number that the whole text spells with a decimal point, such as "-1.5e3" or "+2".
inline std::optional<double> parse_number(std::string_view text) {
    if (text.size() > 1 && text[0] == '+' && text[1] != '-') text.remove_prefix(1);
    const char* end = text.data() + text.size();
    double value = 0;
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    if (error != std::errc{} || stop != end) return std::nullopt;
    return value;
}

/// The same with a decimal comma, which must be there: "-1,5".
std::optional<double> parse_comma_number(std::string_view text);

/// Whether a number's comma could also mark thousands: "1,234", but not "0,234" or "1,23".
bool comma_may_mark_thousands(std::string_view text);

/// Rounded for people to read: fixed(2.345, 1) is "2.3". Never "-0.0"; "NA" for NaN.
std::string fixed(double value, int decimals);

}  // namespace cli
