// From TOML to Settings. toml++ is slow to compile, so only this file includes it.
#include <algorithm>
#include <cerrno>
#include <fstream>
#include <sstream>
#include <system_error>
#include <utility>

#include <toml++/toml.h>

#include "cli/study/setting.hpp"

namespace cli {

struct TomlConverter {
    static constexpr std::size_t max_depth = 16;

    std::shared_ptr<const std::string> file;

    [[nodiscard]] Setting convert(const toml::node& node, std::string_view key,
                                  toml::source_position place, std::size_t depth) const {
        Setting setting;
        setting.file_ = file;
        setting.line_ = place.line;
        setting.column_ = place.column;
        setting.key_ = key;
        if (depth > max_depth) setting.fail("values are nested more than ", max_depth, " deep");
        if (const toml::table* table = node.as_table()) {
            for (const auto& [name, entry] : *table) {
                setting.children_.push_back(convert(entry, name, name.source().begin, depth + 1));
            }
            std::ranges::sort(setting.children_, {}, [](const Setting& entry) {
                return std::pair(entry.line_, entry.column_);
            });
        } else if (const toml::array* array = node.as_array()) {
            setting.value_ = Setting::List{};
            for (const toml::node& element : *array) {
                setting.children_.push_back(
                    convert(element, key.substr(0, 64), element.source().begin, depth + 1));
            }
        } else if (node.is_string()) {
            setting.value_ = node.as_string()->get();
        } else if (node.is_integer()) {
            setting.value_ = node.as_integer()->get();
        } else if (node.is_floating_point()) {
            setting.value_ = node.as_floating_point()->get();
        } else if (node.is_boolean()) {
            setting.value_ = node.as_boolean()->get();
        } else {
            setting.value_ = Setting::Date{};
        }
        return setting;
    }
};

namespace {

/// toml++ recurses once for each part of a dotted key, so a line's length bounds its stack.
void check_lines(std::string_view toml, const std::string& file) {
    for (std::size_t line = 1; !toml.empty(); ++line) {
        const std::size_t length = std::min(toml.find('\n'), toml.size() - 1) + 1;
        if (length > max_study_line_bytes) {
            popout::refuse(file, ':', line, ":1: the line is longer than the limit of ",
                           max_study_line_bytes, " bytes; a list may run over several lines");
        }
        toml.remove_prefix(length);
    }
}

}  // namespace

Setting Setting::parse(std::string_view toml, const std::string& file) {
    if (toml.starts_with("\xff\xfe") || toml.starts_with("\xfe\xff")) {
        popout::refuse(file, ":1:1: the file is UTF-16; save it in UTF-8");
    }
    check_lines(toml, file);
    try {
        const TomlConverter converter{std::make_shared<const std::string>(file)};
        return converter.convert(toml::parse(toml), "", {1, 1}, 0);
    } catch (const toml::parse_error& error) {
        const toml::source_position place = error.source().begin;
        popout::refuse(file, ':', place.line, ':', place.column, ": ", error.description());
    }
}

Setting Setting::load(const std::filesystem::path& file) {
    return parse(read_text(file, max_study_bytes), file.string());
}

std::string toml_string(std::string_view text) {
    std::ostringstream quoted;
    quoted << toml::toml_formatter(toml::value<std::string>(text),
                                   toml::format_flags::allow_unicode_strings);
    return quoted.str();
}

std::string read_text(const std::filesystem::path& file, std::size_t max_bytes) {
    std::ifstream stream(file, std::ios::binary);
    std::string contents;
    std::string block(std::size_t{1} << 16, '\0');
    while (stream && contents.size() <= max_bytes) {
        stream.read(block.data(), std::ssize(block));
        contents.append(block, 0, static_cast<std::size_t>(stream.gcount()));
    }
    if (contents.size() > max_bytes) {
        popout::refuse(file.string(), " is larger than the limit of ", max_bytes, " bytes");
    }
    if (!stream.eof()) {
        popout::refuse("cannot read ", file.string(), ": ", std::generic_category().message(errno));
    }
    return contents;
}

}  // namespace cli
