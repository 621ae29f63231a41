#include "cli/io/numbers.hpp"

#include <array>
#include <cmath>

namespace cli {

std::optional<double> parse_comma_number(std::string_view text) {
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos || comma + 1 == text.size()) return std::nullopt;
    std::string pointed(text);
    pointed[comma] = '.';
    return parse_number(pointed);
}

bool comma_may_mark_thousands(std::string_view text) {
    if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
    const std::size_t comma = text.find(',');
    return comma >= 1 && comma <= 3 && text.size() == comma + 4 && text[0] != '0' &&
           text.find_first_of("eE") == std::string_view::npos;
}

std::string fixed(double value, int decimals) {
    if (std::isnan(value)) return "NA";
    std::array<char, 400> digits{};
    std::string shown(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(),
                                                   value, std::chars_format::fixed, decimals)
                                         .ptr);
    if (shown.starts_with('-') && shown.find_first_not_of("-0.") == std::string::npos) {
        shown.erase(0, 1);
    }
    return shown;
}

}  // namespace cli
