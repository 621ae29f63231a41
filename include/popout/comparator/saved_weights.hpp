// Weights to and from CSV text, exactly.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "popout/comparator/weight_table.hpp"

namespace popout::inline POPOUT_ISA {
namespace detail {

inline constexpr std::string_view weight_header = "matrix,row,column,value";

/// What comes before the separator, which is then dropped from `rest` too.
inline std::string_view take_until(std::string_view& rest, char separator) {
    const std::string_view taken = rest.substr(0, rest.find(separator));
    rest.remove_prefix(std::min(rest.size(), taken.size() + 1));
    return taken;
}

template <class Number>
Number parse_weight_cell(std::string_view column, std::string_view cell) {
    Number number{};
    const char* end = cell.data() + cell.size();
    const auto [stop, error] = std::from_chars(cell.data(), end, number);
    if (error != std::errc{} || stop != end) {
        refuse("cannot read '", cell.substr(0, 40), "' as the ", column,
               "; is the text cut short?");
    }
    return number;
}

}  // namespace detail

inline std::string save_weights(const ComparatorWeights& weights) {
    std::string csv = text(detail::weight_header, "\nformat,0,0,", weight_format_version,
                           "\nupdates,0,0,", weights.updates(), '\n');
    std::size_t rows = 3;
    const auto write = [&](std::string_view prefix, std::span<const float> flat) {
        for (const WeightMatrix& matrix : weights.layout().matrices()) {
            for (std::size_t nth = 0; nth < matrix.size(); ++nth, ++rows) {
                // A double's digits, since a float's can round differently on the way back.
                csv +=
                    text(prefix, matrix.name, ',', nth / matrix.columns, ',', nth % matrix.columns,
                         ',', static_cast<double>(flat[matrix.index(nth)]), '\n');
            }
        }
    };
    write("", weights.values());
    write(velocity_prefix, weights.velocity());
    return csv + text("end,0,0,", rows, '\n');
}

/// Text that is refused leaves the network as it was.
template <class Net>
void load_weights(Net& net, std::string_view csv) {
    WeightTable table(net.weights().layout());
    for (std::size_t number = 1; !csv.empty(); ++number) {
        std::string_view line = detail::take_until(csv, '\n');
        if (line.ends_with('\r')) line.remove_suffix(1);
        if (line.empty() || line == detail::weight_header) continue;
        try {
            const std::string_view name = detail::take_until(line, ',');
            const auto row =
                detail::parse_weight_cell<std::size_t>("row", detail::take_until(line, ','));
            const auto column =
                detail::parse_weight_cell<std::size_t>("column", detail::take_until(line, ','));
            table.add(name, row, column, detail::parse_weight_cell<double>("value", line));
        } catch (const std::invalid_argument& error) {
            refuse("line ", number, " of the weights: ", error.what());
        }
    }
    net.set_weights(std::move(table).finish());
}

}  // namespace popout::inline POPOUT_ISA
