// What one weight update learns from.
#pragma once

#include <cstdint>

#include "popout/detail/isa.hpp"

namespace popout::inline POPOUT_ISA {

/// The whole pass, as in the paper, or one trial drawn by its weight.
enum class UpdateEvery : std::uint8_t { pass, trial };

}  // namespace popout::inline POPOUT_ISA
