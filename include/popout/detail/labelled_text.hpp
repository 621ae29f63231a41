// Text of lines "label value value …", in which numbers read back exactly.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <string>
#include <string_view>
#include <system_error>

#include "popout/detail/check.hpp"

namespace popout::inline POPOUT_ISA::detail {

class LabelledReader {
public:
    /// `what` names the text in messages.
    LabelledReader(std::string_view source, std::string_view what) : rest_(source), what_(what) {}

    void expect(std::string_view label) {
        if (const std::string_view found = word(); found != label) {
            fail("expected '", label, "' but found '", found.substr(0, 40), "'");
        }
    }

    template <class Number>
    Number number(const Range& range = any_finite) {
        const std::string_view found = word();
        Number value{};
        const auto [end, error] = std::from_chars(found.data(), found.data() + found.size(), value);
        if (error != std::errc() || end != found.data() + found.size() ||
            !range.contains(static_cast<double>(value))) {
            fail("found '", found.substr(0, 40), "' where a number must be ", range.describe());
        }
        return value;
    }

    template <class... Parts>
    [[noreturn]] void fail(const Parts&... parts) const {
        refuse(what_, ", line ", line_, ": ", parts...);
    }

private:
    std::string_view word() {
        constexpr std::string_view space = " \t\r\n";
        const std::string_view gap = rest_.substr(0, rest_.find_first_not_of(space));
        line_ += static_cast<std::size_t>(std::count(gap.begin(), gap.end(), '\n'));
        rest_.remove_prefix(gap.size());
        if (rest_.empty()) fail("it is cut short");
        const std::string_view found = rest_.substr(0, rest_.find_first_of(space));
        rest_.remove_prefix(found.size());
        return found;
    }

    std::string_view rest_;
    std::string_view what_;
    std::size_t line_ = 1;
};

}  // namespace popout::inline POPOUT_ISA::detail
