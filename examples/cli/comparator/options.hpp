// popout comparator: trains networks over many seeds, and judges the paper's claims.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace cli::comparator {

struct Reading;

/// A choice that can be a flag, an axis of a sweep or a column of a table of readings.
struct Setting {
    std::string name;
    std::string values;
    std::string help;
    void (*read)(Reading& reading, const std::string& name, const std::string& value);
};

const std::vector<Setting>& settings();

struct Assignment {
    std::string name;
    std::string value;
};

struct Options {
    std::filesystem::path out = "out";
    std::filesystem::path patterns;
    std::filesystem::path weights;
    std::uint64_t seed = 1;
    std::optional<std::size_t> seeds;
    std::size_t threads = 0;
    bool all_weights = false;
    std::vector<Assignment> assignments;

    std::filesystem::path readings;
    std::vector<std::string> sweep;
    std::size_t confirm = 0;
};

void run_comparator(const Options& options);

}  // namespace cli::comparator
