#include "cli/io/row_splitter.hpp"

#include <algorithm>

#include "cli/io/line_reader.hpp"

namespace cli {

RowSplitter::RowSplitter(char separator) : separator_(separator) {
    csv_init(&parser_, 0);
    csv_set_delim(&parser_, static_cast<unsigned char>(separator));
    csv_set_blk_size(&parser_, 1 << 16);
}

RowSplitter::State RowSplitter::feed(std::string_view line) {
    if (!inside_quotes_) count_ = row_bytes_ = 0;
    row_bytes_ += line.size() + 1;
    if (row_bytes_ > max_line_bytes + 1) return State::too_long;
    if (cells_.size() < row_bytes_) cells_.resize(std::min(row_bytes_, max_columns + 1));
    if (separator_ == ' ' && line.find('\t') != std::string_view::npos) {
        line_ = line;
        std::ranges::replace(line_, '\t', ' ');
        line = line_;
    }
    if (!inside_quotes_ && line.find('"') == std::string_view::npos) {
        cut(line);
    } else if (!unquote(line)) {
        return State::stray_quote;
    }
    if (count_ > max_columns) return State::too_wide;
    return inside_quotes_ ? State::inside_quotes : State::complete;
}

void RowSplitter::cut(std::string_view line) {
    text_ = line.data();
    for (std::size_t start = 0, end = 0; start <= line.size(); start = ++end) {
        while (end < line.size() && line[end] != separator_) ++end;
        if (end > start || separator_ != ' ') add_cell(start, end);
    }
}

bool RowSplitter::unquote(std::string_view line) {
    if (!inside_quotes_) unquoted_.clear();
    // Reserved here, so that the callbacks never allocate or throw through C.
    if (unquoted_.capacity() < row_bytes_) unquoted_.reserve(2 * row_bytes_);
    text_ = unquoted_.data();

    // A quote in the middle of a cell (a 24" screen) is text. Once a cell runs over a line's end,
    // quoting must be exact, or a stray quote could swallow rows unnoticed.
    const int options = CSV_REPALL_NL | CSV_EMPTY_IS_NULL | (inside_quotes_ ? CSV_STRICT : 0);
    csv_set_opts(&parser_, static_cast<unsigned char>(options));
    inside_quotes_ = true;
    return csv_parse(&parser_, line.data(), line.size(), on_cell, on_row, this) == line.size() &&
           csv_parse(&parser_, "\n", 1, on_cell, on_row, this) == 1;
}

inline void RowSplitter::add_cell(std::size_t start, std::size_t end) {
    if (count_ > max_columns) return;
    const auto blank = [this](std::size_t at) { return text_[at] == ' ' || text_[at] == '\t'; };
    while (start < end && blank(start)) ++start;
    while (start < end && blank(end - 1)) --end;
    cells_[count_++] = {static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(end - start)};
}

void RowSplitter::on_cell(void* text, std::size_t size, void* splitter) {
    auto& self = *static_cast<RowSplitter*>(splitter);
    if (text == nullptr && self.separator_ == ' ') return;
    const std::size_t start = self.unquoted_.size();
    self.unquoted_ += std::string_view(static_cast<const char*>(text), size);
    self.add_cell(start, start + size);
}

void RowSplitter::on_row(int /*ending*/, void* splitter) {
    static_cast<RowSplitter*>(splitter)->inside_quotes_ = false;
}

}  // namespace cli
