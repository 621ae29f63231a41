// Refusing bad input, with a message that names the value and what is allowed.
#pragma once

#include <charconv>
#include <initializer_list>
#include <limits>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>

#include "popout/detail/isa.hpp"

namespace popout::inline POPOUT_ISA {

namespace detail {

/// Words, a character or a number, as text. Every message then compiles to calls of one function.
class Piece {
public:
    template <class Part>
    explicit Piece(const Part& part) {
        if constexpr (std::is_same_v<Part, char>) {
            view_ = {&part, 1};
        } else if constexpr (std::is_arithmetic_v<Part>) {
            write(part);
        } else {
            view_ = part;
        }
    }
    Piece(const Piece&) = delete;
    Piece& operator=(const Piece&) = delete;

    [[gnu::noinline]] static std::string join(std::initializer_list<Piece> pieces) {
        std::string joined;
        for (const Piece& piece : pieces) joined += piece.view_;
        return joined;
    }

private:
    [[gnu::noinline]] void write(auto number) {
        view_ = {digits_, std::to_chars(digits_, digits_ + sizeof digits_, number).ptr};
    }

    char digits_[32];
    std::string_view view_;
};

[[noreturn, gnu::cold, gnu::noinline]] inline void throw_joined(
    std::initializer_list<Piece> pieces) {
    throw std::invalid_argument(Piece::join(pieces));
}

}  // namespace detail

/// The parts joined. A number takes the shortest form that reads back exactly, in any locale.
template <class... Parts>
std::string text(const Parts&... parts) {
    return detail::Piece::join({detail::Piece(parts)...});
}

/// Throws std::invalid_argument with the parts as its message.
template <class... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void refuse(Parts... parts) {
    detail::throw_joined({detail::Piece(parts)...});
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

    [[nodiscard, gnu::cold]] std::string describe() const {
        if (high != unbounded) {
            // Whole limits read better as 100000 than as 1e+05.
            const auto whole = static_cast<long long>(high > 0 && high < 1e10 ? high : 0);
            const std::string top = static_cast<double>(whole) == high ? text(whole) : text(high);
            return text("in ", excludes_low ? '(' : '[', low, ", ", top, ']');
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

namespace detail {

template <class Number>
[[noreturn, gnu::cold, gnu::noinline]] void refuse_value(std::string_view name, Number value,
                                                         Range range) {
    refuse(name, " is ", value, ", but must be ", range.describe());
}

}  // namespace detail

/// Throws "lambda is 1.5, but must be in [0, 1]" unless the value is in the range.
template <class Number>
void check_range(std::string_view name, Number value, const Range& range) {
    if (!range.contains(static_cast<double>(value))) [[unlikely]] {
        detail::refuse_value(name, value, range);
    }
}

}  // namespace popout::inline POPOUT_ISA
