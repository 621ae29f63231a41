// TableReader: opening a table and moving through its rows.
#include "cli/io/table_reader.hpp"

#include <cerrno>
#include <fstream>
#include <system_error>
#include <utility>

#include "cli/io/names.hpp"

namespace cli {
namespace {

LineReader open_lines(const std::filesystem::path& file) {
    auto stream = std::make_unique<std::ifstream>(file, std::ios::binary);
    const int cause = errno;
    if (!*stream) {
        popout::refuse("cannot read ", file.string(), ": ", std::generic_category().message(cause));
    }
    if (std::filesystem::is_directory(file)) {
        popout::refuse("cannot read ", file.string(), ": it is a folder");
    }
    return {file.string(), std::move(stream)};
}

}  // namespace

TableReader::TableReader(const std::filesystem::path& file, const std::vector<Names>& needed)
    : TableReader(open_lines(file), needed) {}

TableReader::TableReader(LineReader lines, const std::vector<Names>& needed)
    : lines_(std::move(lines)),
      layout_(find_layout(file(), lines_.peek(max_header_line), needed)),
      row_(layout_.separator),
      row_waiting_(!layout_.has_header) {
    while (lines_.number() < layout_.lines_above) lines_.next();
    read_row();
    header_line_ = line_;
    for (std::size_t i = 0; i < (layout_.has_header ? row_.filled_size() : row_.size()); ++i) {
        header_.push_back(layout_.has_header ? std::string(row_[i]) : popout::text(i + 1));
        keys_.push_back(name_key(header_.back()));
    }
    for (const Names& names : needed) std::ignore = column(names);
}

bool TableReader::next() {
    if (std::exchange(row_waiting_, false)) return true;
    while (read_row()) {
        if (row_.filled_size() == 0) {
            ++blank_rows_;
        } else if (repeats_header()) {
            ++repeated_headers_;
        } else {
            if (row_.size() != header_.size()) check_width();
            return true;
        }
    }
    return false;
}

bool TableReader::read_row() {
    using enum RowSplitter::State;
    auto line = lines_.next();
    if (!line) return false;
    line_ = lines_.number();
    auto state = row_.feed(*line);
    while (state == inside_quotes) {
        line = lines_.next();
        if (!line) break;
        state = row_.feed(*line);
    }
    if (state == complete) return true;
    if (state == too_wide) fail({max_columns}, "the row has more than ", max_columns, " columns");
    fail({row_.size()}, "the quote that opens this cell is not closed",
         state == too_long ? popout::text(" within the limit of ", max_line_bytes, " bytes") : "",
         "; inside quotes, write a quote as \"\"");
}

bool TableReader::repeats_header() const {
    for (std::size_t i = 0; i < header_.size(); ++i) {
        if (row_[i] != header_[i]) return false;
    }
    return layout_.has_header;
}

void TableReader::check_width() {
    const auto refuse_row = [this](std::size_t cells, const char* advice) {
        fail({std::min(cells, header_.size())}, "the row has ", cells, " cells, but line ",
             header_line_, " has ", header_.size(), advice);
    };
    if (row_.filled_size() > header_.size()) {
        refuse_row(row_.filled_size(),
                   layout_.separator == ',' ? "; a comma inside a cell needs quotes" : "");
    }
    if (row_.size() > header_.size()) return;
    if (lines_.unterminated()) refuse_row(row_.size(), "; the file seems to be cut short");
    // Spreadsheets leave off empty cells at a row's end. Between spaces, any cell may be the one.
    if (layout_.separator == ' ') refuse_row(row_.size(), "; write NA for a missing value");
    ++short_rows_;
}

std::string TableReader::skipped() const {
    std::string list;
    const auto note = [&](const char* verb, std::size_t count, const char* noun, const char* rest) {
        if (count == 0) return;
        list += popout::text(list.empty() ? file() + ": " : ", ", verb, ' ', count, ' ', noun,
                             count == 1 ? "" : "s", rest);
    };
    note("skipped", layout_.lines_above, "line", " above the table");
    note("skipped", blank_rows_, "blank row", "");
    note("skipped", repeated_headers_, "repeated header", "");
    note("filled", short_rows_, "short row", " with empty cells");
    return list;
}

}  // namespace cli
