// Working out, from a table's first lines, its separator and where its rows begin.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace cli {

/// The names that one column may go by, the preferred one first.
using Names = std::vector<std::string>;

/// How far down a file its header may be.
inline constexpr std::size_t max_header_line = 200;

struct TableLayout {
    char separator = ',';
    /// Lines above the header, or above the first row if there is no header.
    std::size_t lines_above = 0;
    bool has_header = true;
    /// Whether the separator or the first rows show that "1,234" has a decimal comma.
    bool decimal_commas = false;
};

/// The header is the first line that names all the needed columns, or failing that the most. If
/// the needed columns are all numbers there is no header, and rows begin at the first line that
/// holds a number.
TableLayout find_layout(const std::string& file, const std::vector<std::string>& lines,
                        const std::vector<Names>& needed);

}  // namespace cli
