// The release number. The build reads it from here.
#pragma once

#include <string>

#include "popout/detail/check.hpp"

#define POPOUT_VERSION_MAJOR 0
#define POPOUT_VERSION_MINOR 1
#define POPOUT_VERSION_PATCH 0

namespace popout::inline POPOUT_ISA {

/// "major.minor.patch".
inline std::string version() {
    return text(POPOUT_VERSION_MAJOR, '.', POPOUT_VERSION_MINOR, '.', POPOUT_VERSION_PATCH);
}

}  // namespace popout::inline POPOUT_ISA
