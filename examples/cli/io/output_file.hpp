// A buffered file that reports every failure to write.
#pragma once

#include <cstddef>
#include <filesystem>
#include <fstream>
#include <string_view>
#include <vector>

namespace cli {

class OutputFile {
public:
    /// Writes to `staged`. Messages name `destination`, where the user will look for it.
    OutputFile(const std::filesystem::path& staged, std::filesystem::path destination);

    void write(std::string_view text) {
        if (text.size() > buffer_.size()) return flush(text);
        char* place = reserve(text.size());
        advance_to(place + text.copy(place, text.size()));
    }

    /// Room to format a few bytes in place; advance_to() then says where they end.
    char* reserve(std::size_t bytes) {
        if (buffer_.size() - used_ < bytes) flush();
        return buffer_.data() + used_;
    }
    void advance_to(const char* end) { used_ = static_cast<std::size_t>(end - buffer_.data()); }

    void close();

    [[nodiscard]] const std::filesystem::path& destination() const { return destination_; }

private:
    void flush(std::string_view more = {});
    void check() const;

    std::filesystem::path destination_;
    std::vector<char> buffer_;
    std::size_t used_ = 0;
    std::ofstream stream_;
};

}  // namespace cli
