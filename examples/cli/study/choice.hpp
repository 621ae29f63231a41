// One name out of a fixed list, however the user capitalised it.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "cli/io/names.hpp"
#include "popout/detail/check.hpp"

namespace cli {

inline std::optional<std::size_t> index_of(std::string_view name,
                                           std::span<const std::string> names) {
    const std::string key = name_key(name);
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (name_key(names[i]) == key) return i;
    }
    return std::nullopt;
}

/// The name as the list spells it. Refuses one that is not there, calling it `what`.
inline std::string choose(std::string_view what, std::string_view name,
                          std::span<const std::string> names) {
    if (const auto index = index_of(name, names)) return names[*index];
    popout::refuse(what, " is ", quote(name), ", but must be one of ", quote_all(names),
                   suggestion(name, names));
}

}  // namespace cli
