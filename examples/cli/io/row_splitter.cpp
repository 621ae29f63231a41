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
    // Sized here, so that the callbacks never allocate or throw through C.
    if (bytes_.size() < row_bytes_) {
        bytes_.resize(2 * row_bytes_);
        starts_.resize(std::min(bytes_.size(), max_columns + 1) + 1);
    }
    if (separator_ == ' ' && line.find('\t') != std::string_view::npos) {
        line_ = line;
        std::ranges::replace(line_, '\t', ' ');
        line = line_;
    }

    // A quote in the middle of a cell (a 24" screen) is text. Once a cell runs over a line's end,
    // quoting must be exact, or a stray quote could swallow rows unnoticed.
    const int strictness = inside_quotes_ ? CSV_STRICT : 0;
    csv_set_opts(&parser_,
                 static_cast<unsigned char>(CSV_REPALL_NL | CSV_EMPTY_IS_NULL | strictness));
    inside_quotes_ = true;
    if (csv_parse(&parser_, line.data(), line.size(), on_cell, on_row, this) != line.size()) {
        return State::stray_quote;
    }
    csv_parse(&parser_, "\n", 1, on_cell, on_row, this);
    if (count_ > max_columns) return State::too_wide;
    return inside_quotes_ ? State::inside_quotes : State::complete;
}

void RowSplitter::on_cell(void* text, std::size_t size, void* splitter) {
    auto& self = *static_cast<RowSplitter*>(splitter);
    if ((text == nullptr && self.separator_ == ' ') || self.count_ > max_columns) return;
    const char* first = static_cast<const char*>(text);
    const char* last = first + size;
    while (first != last && *first == ' ') ++first;
    while (first != last && last[-1] == ' ') --last;
    const char* end = std::copy(first, last, self.bytes_.data() + self.starts_[self.count_]);
    self.starts_[++self.count_] = static_cast<std::uint32_t>(end - self.bytes_.data());
}

void RowSplitter::on_row(int /*ending*/, void* splitter) {
    static_cast<RowSplitter*>(splitter)->inside_quotes_ = false;
}

}  // namespace cli
