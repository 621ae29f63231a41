// The lines of a text file, streamed.
#pragma once

#include <cstddef>
#include <istream>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cli {

/// The longest line, and the longest row where quoted cells run over several lines.
inline constexpr std::size_t max_line_bytes = std::size_t{1} << 24;

/// Drops a byte-order mark, takes LF, CRLF or CR as a line's end, and refuses what is not UTF-8 or
/// a like encoding by name. It reads forwards only, so a pipe will do.
class LineReader {
public:
    LineReader(std::string name, std::unique_ptr<std::istream> stream);

    /// The next line, without its ending. It is valid until the next call.
    std::optional<std::string_view> next();

    /// Up to `count` lines, which next() will return again.
    std::vector<std::string> peek(std::size_t count);

    [[nodiscard]] const std::string& name() const { return name_; }

    /// Of the line last returned, from 1.
    [[nodiscard]] std::size_t number() const { return number_; }

    /// Whether the file ended in that line, with no line ending.
    [[nodiscard]] bool unterminated() const { return start_ > buffer_.size(); }

private:
    bool read_more();

    std::string name_;
    std::unique_ptr<std::istream> stream_;
    std::string buffer_;
    std::size_t start_ = 0;
    std::size_t number_ = 0;
    bool peeking_ = false;
};

}  // namespace cli
