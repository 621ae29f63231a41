// Lines to cells. libcsv reads every line that has a quote; the others are cut where they lie.
#pragma once

#include <csv.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cli {

inline constexpr std::size_t max_columns = 100'000;

class RowSplitter {
public:
    enum class State : std::uint8_t { complete, inside_quotes, stray_quote, too_long, too_wide };

    /// A space as the separator stands for any run of spaces and tabs.
    explicit RowSplitter(char separator);
    RowSplitter(const RowSplitter&) = delete;
    RowSplitter& operator=(const RowSplitter&) = delete;
    ~RowSplitter() { csv_free(&parser_); }

    /// Starts a row, or continues one that was left inside quotes. The line must outlive its cells.
    State feed(std::string_view line);

    /// Of the cells completed so far.
    [[nodiscard]] std::size_t size() const { return count_; }

    /// Without quotes or surrounding spaces. Cells past the row's end are empty.
    [[nodiscard]] std::string_view operator[](std::size_t index) const {
        if (index >= count_) return {};
        return {text_ + cells_[index].start, cells_[index].size};
    }

    /// Leaving out empty cells at the end; 0 for a blank row.
    [[nodiscard]] std::size_t filled_size() const {
        std::size_t size = count_;
        while (size > 0 && cells_[size - 1].size == 0) --size;
        return size;
    }

    /// The line that the row came from, if it had no quote.
    [[nodiscard]] std::optional<std::string_view> unquoted_line() const {
        if (text_ == unquoted_.data()) return std::nullopt;
        return std::string_view(text_, row_bytes_ - 1);
    }

private:
    struct Cell {
        std::uint32_t start;
        std::uint32_t size;
    };

    void cut(std::string_view line);
    bool unquote(std::string_view line);
    void add_cell(std::size_t start, std::size_t end);
    static void on_cell(void* text, std::size_t size, void* splitter);
    static void on_row(int ending, void* splitter);

    csv_parser parser_{};
    char separator_;
    bool inside_quotes_ = false;
    std::size_t row_bytes_ = 0;
    std::size_t count_ = 0;
    std::string line_;
    std::string unquoted_;
    /// What the cells lie in: the line itself, or unquoted_.
    const char* text_ = nullptr;
    std::vector<Cell> cells_;
};

}  // namespace cli
