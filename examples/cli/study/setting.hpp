// A value in a study file, with checked access. It knows its place in the file, so every error is
// a std::invalid_argument of the form "file:line:column: cause".
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "popout/detail/check.hpp"

namespace cli {

inline constexpr std::size_t max_study_bytes = std::size_t{1} << 22;
inline constexpr std::size_t max_study_line_bytes = std::size_t{1} << 14;

/// Keys and choices match by name_key(), so in any letter case and with "color" for "colour".
///
///     table.allow({"starts", "method"});
///     table.read("starts", options.starts, popout::between(1, 100));
///     if (const Setting* method = table.find("method")) name = method->choice(methods);
class Setting {
public:
    using Keys = std::vector<std::string>;

    /// An empty table.
    Setting() = default;
    /// The top table of a TOML document. Messages call it `file`.
    static Setting parse(std::string_view toml, const std::string& file);
    static Setting load(const std::filesystem::path& file);

    /// As written. The elements of a list have the list's key.
    [[nodiscard]] const std::string& key() const { return key_; }
    [[nodiscard]] bool is_table() const { return std::holds_alternative<Table>(value_); }
    [[nodiscard]] bool is_list() const { return std::holds_alternative<List>(value_); }
    [[nodiscard]] bool is_text() const { return std::holds_alternative<std::string>(value_); }
    [[nodiscard]] bool is_flag() const { return std::holds_alternative<bool>(value_); }
    [[nodiscard]] bool is_number() const;

    // Each of these refuses a value of another type, or out of range.

    [[nodiscard]] double number(const popout::Range& range = popout::any_finite) const;
    [[nodiscard]] std::size_t whole(const popout::Range& range = popout::at_least(0)) const;
    [[nodiscard]] bool flag() const;
    [[nodiscard]] const std::string& text() const;
    /// The one of `names` that the text spells.
    [[nodiscard]] std::string choice(std::span<const std::string> names) const;
    /// A list's elements, of which there must be some. Any other value is a list of one.
    [[nodiscard]] std::span<const Setting> list() const;
    /// A list of exactly two. `form` shows what they are, as in "[x, y]".
    [[nodiscard]] std::span<const Setting> pair(std::string_view form) const;
    /// A table's entries, in the order of the file.
    [[nodiscard]] std::span<const Setting> entries() const;

    // Tables

    /// Refuses any other key, suggesting the nearest.
    void allow(const Keys& keys) const;
    /// Null if there is no such key.
    [[nodiscard]] const Setting* find(std::string_view key) const;
    /// Refuses a table without it.
    [[nodiscard]] const Setting& at(std::string_view key) const;
    /// The table of that key, or an empty one.
    [[nodiscard]] const Setting& section(std::string_view key) const;

    /// Each leaves `value` as it is if the key is not there.
    void read(std::string_view key, double& value, const popout::Range& range) const;
    void read(std::string_view key, std::size_t& value, const popout::Range& range) const;
    void read(std::string_view key, bool& value) const;
    void read(std::string_view key, std::string& value) const;

    // Errors

    /// "file:line:column"
    [[nodiscard]] std::string where() const;

    template <class... Parts>
    [[noreturn]] void fail(const Parts&... parts) const {
        popout::refuse(where(), ": ", popout::text(parts...));
    }

    /// Calls something that knows nothing of files, and puts this place before its refusal.
    template <class Call>
    auto blame(Call&& call) const {
        try {
            return call();
        } catch (const std::invalid_argument& error) {
            fail(error.what());
        }
    }

private:
    friend struct TomlConverter;
    struct Table {};
    struct List {};
    struct Date {};

    [[noreturn]] void expected(std::string_view kind) const;

    std::shared_ptr<const std::string> file_;
    std::size_t line_ = 1;
    std::size_t column_ = 1;
    std::string key_;
    std::variant<Table, List, Date, bool, std::int64_t, double, std::string> value_;
    std::vector<Setting> children_;
};

/// Text in quotes, as TOML writes it.
std::string toml_string(std::string_view text);

/// The whole of a text file of at most `max_bytes`.
std::string read_text(const std::filesystem::path& file, std::size_t max_bytes);

}  // namespace cli
