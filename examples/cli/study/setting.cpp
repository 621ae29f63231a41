#include "cli/study/setting.hpp"

#include <array>
#include <cmath>

#include "cli/study/choice.hpp"

namespace cli {

bool Setting::is_number() const {
    return std::holds_alternative<std::int64_t>(value_) || std::holds_alternative<double>(value_);
}

double Setting::number(const popout::Range& range) const {
    if (!is_number()) expected("a number");
    const auto* integer = std::get_if<std::int64_t>(&value_);
    const double value = integer ? static_cast<double>(*integer) : std::get<double>(value_);
    blame([&] { popout::check_range(key_, value, range); });
    return value;
}

std::size_t Setting::whole(const popout::Range& range) const {
    const double value = number(range);
    if (const auto* integer = std::get_if<std::int64_t>(&value_); integer && *integer >= 0) {
        return static_cast<std::size_t>(*integer);
    }
    if (value != std::floor(value) || value < 0 || value > 0x1p53) {
        fail(key_, " is ", value, ", but must be a whole number");
    }
    return static_cast<std::size_t>(value);
}

bool Setting::flag() const {
    if (!is_flag()) expected("true or false");
    return std::get<bool>(value_);
}

const std::string& Setting::text() const {
    if (!is_text()) expected("text in quotes");
    return std::get<std::string>(value_);
}

std::string Setting::choice(std::span<const std::string> names) const {
    const std::string& given = text();
    return blame([&] { return choose(key_, given, names); });
}

std::span<const Setting> Setting::list() const {
    if (!is_list()) return {this, 1};
    if (children_.empty()) fail(key_, " is an empty list");
    return children_;
}

std::span<const Setting> Setting::pair(std::string_view form) const {
    if (!is_list() || children_.size() != 2) fail(key_, " needs two values here: ", form);
    return children_;
}

std::span<const Setting> Setting::entries() const {
    if (!is_table()) expected("a table");
    return children_;
}

void Setting::allow(const Keys& keys) const {
    for (const Setting& entry : entries()) {
        if (index_of(entry.key_, keys)) continue;
        const std::string advice = suggestion(entry.key_, keys);
        entry.fail("unknown key ", quote(entry.key_), key_.empty() ? "" : " in ", key_,
                   advice.empty() ? "; the keys here are " + quote_all(keys) : advice);
    }
}

const Setting* Setting::find(std::string_view key) const {
    const std::string wanted = name_key(key);
    const Setting* found = nullptr;
    for (const Setting& entry : entries()) {
        if (name_key(entry.key_) != wanted) continue;
        if (found) entry.fail(quote(entry.key_), " repeats ", quote(found->key_));
        found = &entry;
    }
    return found;
}

const Setting& Setting::at(std::string_view key) const {
    const Setting* found = find(key);
    if (!found) fail(key_.empty() ? "the study" : key_, " needs the key ", quote(key));
    return *found;
}

const Setting& Setting::section(std::string_view key) const {
    static const Setting empty;
    const Setting* found = find(key);
    if (found && !found->is_table()) found->expected("a table");
    return found ? *found : empty;
}

void Setting::read(std::string_view key, double& value, const popout::Range& range) const {
    if (const Setting* found = find(key)) value = found->number(range);
}

void Setting::read(std::string_view key, std::size_t& value, const popout::Range& range) const {
    if (const Setting* found = find(key)) value = found->whole(range);
}

void Setting::read(std::string_view key, bool& value) const {
    if (const Setting* found = find(key)) value = found->flag();
}

void Setting::read(std::string_view key, std::string& value) const {
    if (const Setting* found = find(key)) value = found->text();
}

std::string Setting::where() const {
    return file_ ? popout::text(*file_, ':', line_, ':', column_) : "the model";
}

void Setting::expected(std::string_view kind) const {
    // In the order of value_'s alternatives.
    constexpr std::array kinds{"a table",  "a list",   "a date or time", "true or false",
                               "a number", "a number", "text in quotes"};
    fail(key_, " is ", kinds.at(value_.index()), ", but must be ", kind);
}

}  // namespace cli
