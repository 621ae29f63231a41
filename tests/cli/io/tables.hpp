// Tables held in memory, for the tests and the fuzzer.
#pragma once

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
