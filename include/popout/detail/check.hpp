// Refusing bad input, with a message that names the value and what is allowed.
#pragma once

#include <array>
#include <charconv>
#include <limits>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>

#include "popout/detail/isa.hpp"

namespace popout::inline POPOUT_ISA {

/// The parts joined. A number takes the shortest form that reads back exactly, in any locale.
template <class... Parts>
std::string text(const Parts&... parts) {
    std::string joined;
    const auto append = [&joined]<class Part>(const Part& part) {
        if constexpr (std::is_arithmetic_v<Part> && !std::is_same_v<Part, char>) {
            std::array<char, 32> digits{};
            joined.append(digits.data(),
                          std::to_chars(digits.data(), digits.data() + digits.size(), part).ptr);
        } else {
            joined += part;
        }
    };
    (append(parts), ...);
    return joined;
}

/// Throws std::invalid_argument with the parts as its message.
template <class... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void refuse(Parts... parts) {
    throw std::invalid_argument(text(parts...));
}

/// The values that a parameter may take. NaN and the infinities are in no range.
struct Range {
    static constexpr double unbounded = std::numeric_limits<double>::max();

    double low = -unbounded;
    double high = unbounded;
    bool excludes_low = false;

    [[nodiscard]] constexpr bool contains(double value) const {
        return (excludes_low ? value > low : value >= low) && value <= high;
    }

    [[nodiscard]] std::string describe() const {
        if (high != unbounded) {
            return text("in ", excludes_low ? '(' : '[', low, ", ", high, ']');
        }
        if (low == -unbounded) return "finite";
        return text("finite and ", excludes_low ? "greater than " : "at least ", low);
    }
};

constexpr Range between(double low, double high) { return {low, high}; }
constexpr Range at_least(double low) { return {low}; }
constexpr Range above(double low, double high = Range::unbounded) { return {low, high, true}; }
inline constexpr Range any_finite{};
inline constexpr Range unit_interval{0, 1};

/// Throws "lambda is 1.5, but must be in [0, 1]" unless the value is in the range.
template <class Number>
void check_range(std::string_view name, Number value, const Range& range) {
    if (!range.contains(static_cast<double>(value))) [[unlikely]] {
        refuse(name, " is ", value, ", but must be ", range.describe());
    }
}

}  // namespace popout::inline POPOUT_ISA
