// Comparisons that the library's tests share.
#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <string>
#include <string_view>

namespace support {

inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// For CHECK(value == within(tolerance, expected)), which shows both when it fails.
struct Within {
    double tolerance;
    double expected;

    friend bool operator==(double value, const Within& near) {
        return std::abs(value - near.expected) <= near.tolerance;
    }
    friend doctest::String toString(const Within& near) {  // NOLINT(readability-identifier-naming)
        return doctest::toString(near.expected) + " +- " + doctest::toString(near.tolerance);
    }
};

inline Within within(double tolerance, double expected) { return {tolerance, expected}; }

/// Five standard errors around the expected number of successes.
inline Within binomial(double trials, double chance) {
    return {5 * std::sqrt(trials * chance * (1 - chance)), trials * chance};
}

/// The largest of many errors. One NaN makes it infinite.
struct WorstError {
    double value = 0;

    void add(double found, double expected, double scale = 1) {
        const double error = std::abs(found - expected) / scale;
        value = std::max(value, error);
        if (std::isnan(error)) value = infinity;
    }
};

inline bool contains(const std::string& message, std::string_view part) {
    return message.find(part) != std::string::npos;
}

}  // namespace support

/// The statement throws std::invalid_argument, and its message contains the text.
#define CHECK_REFUSES(text, ...)                                  \
    do {                                                          \
        std::string refusal = "nothing was refused";              \
        try {                                                     \
            static_cast<void>(__VA_ARGS__);                       \
        } catch (const std::invalid_argument& refused) {          \
            refusal = refused.what();                             \
        }                                                         \
        CHECK_MESSAGE(support::contains(refusal, text), refusal); \
    } while (false)
