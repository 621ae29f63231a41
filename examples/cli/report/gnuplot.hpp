// Talking to gnuplot.
#pragma once

#include <string>
#include <string_view>

#include "popout/detail/check.hpp"

namespace cli {

/// Adds a line to a script.
template <class... Parts>
void say(std::string& script, const Parts&... parts) {
    script += popout::text(parts..., '\n');
}

/// A string literal that gnuplot takes as text, whatever is in it.
std::string gnuplot_string(std::string_view text);

/// What gnuplot prints for the script. No shell is involved, and ~/.gnuplot is not read.
std::string run_gnuplot(std::string_view script);

}  // namespace cli
