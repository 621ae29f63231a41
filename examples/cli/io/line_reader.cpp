#include "cli/io/line_reader.hpp"

#include <cstring>
#include <utility>

#include "popout/detail/check.hpp"

namespace cli {

LineReader::LineReader(std::string name, std::unique_ptr<std::istream> stream)
    : name_(std::move(name)), stream_(std::move(stream)) {
    read_more();
    const auto refuse_if = [this](bool found, const char* kind) {
        if (found) popout::refuse(name_, ":1:1: the file is ", kind, "; save it as CSV in UTF-8");
    };
    const bool wide = buffer_.size() >= 4 && (buffer_[0] == 0) != (buffer_[1] == 0) &&
                      (buffer_[2] == 0) != (buffer_[3] == 0);
    refuse_if(wide || buffer_.starts_with("\xff\xfe") || buffer_.starts_with("\xfe\xff"), "UTF-16");
    refuse_if(buffer_.starts_with("PK\x03\x04"), "a workbook or a zip archive");
    refuse_if(buffer_.starts_with("\xd0\xcf\x11\xe0"), "an Excel workbook");
    refuse_if(buffer_.starts_with("\x1f\x8b"), "compressed with gzip");
}

std::optional<std::string_view> LineReader::next() {
    if (unterminated()) return std::nullopt;
    std::size_t length = 0;
    // One byte past the ending must be in view, to tell CR from CRLF.
    do {
        length += std::strcspn(buffer_.c_str() + start_ + length, "\r\n");
        if (length > max_line_bytes) {
            popout::refuse(name_, ':', number_ + 1, ":1: the line is longer than the limit of ",
                           max_line_bytes, " bytes");
        }
    } while (start_ + length + 1 >= buffer_.size() && read_more());
    if (start_ == buffer_.size()) return std::nullopt;

    ++number_;
    std::string_view line(buffer_.data() + start_, length);
    const std::size_t end = start_ + length;
    if (end < buffer_.size() && buffer_[end] == '\0') {
        popout::refuse(name_, ':', number_, ":1: the line holds a zero byte, so this is not text");
    }
    start_ = end + (buffer_[end] == '\r' && buffer_[end + 1] == '\n' ? 2 : 1);
    // On any line, since files that were joined end to end keep theirs.
    constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
    while (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
    return line;
}

std::vector<std::string> LineReader::peek(std::size_t count) {
    const std::size_t start = start_;
    const std::size_t number = number_;
    std::vector<std::string> lines;
    peeking_ = true;
    while (lines.size() < count && start_ - start < max_line_bytes) {
        const auto line = next();
        if (!line) break;
        lines.emplace_back(*line);
    }
    peeking_ = false;
    start_ = start;
    number_ = number;
    return lines;
}

bool LineReader::read_more() {
    constexpr std::size_t block = 1 << 16;
    if (!peeking_) buffer_.erase(0, std::exchange(start_, 0));
    const std::size_t kept = buffer_.size();
    buffer_.resize(kept + block);
    stream_->read(buffer_.data() + kept, block);
    if (stream_->bad()) popout::refuse(name_, ':', number_ + 1, ":1: the file cannot be read");
    buffer_.resize(kept + static_cast<std::size_t>(stream_->gcount()));
    return buffer_.size() > kept;
}

}  // namespace cli
