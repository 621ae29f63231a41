// The readings of a sweep: the rows of a table, crossed with the values given on the command line.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "cli/comparator/reading.hpp"

namespace cli::comparator {

inline constexpr std::size_t max_readings = 1000;

struct NamedReading {
    std::string name;
    Reading reading;
};

/// Each starts from `base`.
std::vector<NamedReading> list_readings(const Options& options, const Reading& base);

}  // namespace cli::comparator
