// Tables held in memory, for the tests and the fuzzer.
#pragma once

#include <cmath>
#include <memory>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "cli/io/table_reader.hpp"

namespace harness {

inline cli::TableReader table_of(const std::string& bytes, const std::vector<cli::Names>& needed) {
    return {cli::LineReader("t.csv", std::make_unique<std::istringstream>(bytes)), needed};
}

/// One column of a file, with NaN for NA.
inline std::vector<double> numbers_in(const std::filesystem::path& file, const std::string& name) {
    cli::TableReader table(file, {{name}});
    const cli::Column column = table.column({name});
    std::vector<double> numbers;
    while (table.next()) numbers.push_back(table.optional_number(column).value_or(NAN));
    return numbers;
}

/// Reads every cell in every way. Returns whether each refusal on the way named its place; any
/// other kind of exception escapes.
inline bool reads_or_refuses(const std::string& bytes, const std::vector<cli::Names>& needed) {
    bool placed = true;
    const auto attempt = [&placed](auto read) {
        try {
            read();
        } catch (const std::invalid_argument& error) {
            placed = placed && std::string_view(error.what()).starts_with("t.csv:");
        }
    };
    attempt([&] {
        cli::TableReader table = table_of(bytes, needed);
        attempt([&] { return table.numbered("f"); });
        const auto columns = table.columns_except();
        while (table.next()) {
            for (const cli::Column column : columns) {
                if (table.missing(column)) continue;
                attempt([&] { return table.number(column); });
                attempt([&] { return table.integer(column); });
                attempt([&] { return table.flag(column); });
            }
        }
    });
    return placed;
}

}  // namespace harness
