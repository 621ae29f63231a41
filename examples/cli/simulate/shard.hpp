// One part of a sweep, for a job array.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

namespace cli {

struct Shard {
    std::size_t index = 1;  ///< From 1.
    std::size_t count = 1;

    /// From "i/n". Empty text is the whole.
    static Shard parse(const std::string& text);

    /// A shard is a stretch of the points, so that shards in order give the rows in order.
    [[nodiscard]] std::size_t first(std::size_t points) const {
        return points * (index - 1) / count;
    }
    [[nodiscard]] std::size_t end(std::size_t points) const { return points * index / count; }

    /// "shard-03-of-12", padded so that the names sort.
    [[nodiscard]] std::string folder_name() const;
    /// Its line in run.toml.
    [[nodiscard]] std::string record() const;
    /// Refuses a folder that holds another shard of the same split.
    void check_folder(const std::filesystem::path& folder) const;
};

}  // namespace cli
