// Whether an effect changes sign in the course of training. The paper judges this by eye; the
// criterion is ours.
#pragma once

#include <cstddef>
#include <span>

#include "popout/detail/isa.hpp"

namespace popout::inline POPOUT_ISA {

struct ReversalCriterion {
    double margin = 0.02;
    std::size_t records = 3;

    /// At or below −margin for so many records in a row, and later at or above it for as many.
    [[nodiscard]] bool rises(std::span<const double> effect) const { return crosses(effect, 1); }
    /// The opposite pattern.
    [[nodiscard]] bool falls(std::span<const double> effect) const { return crosses(effect, -1); }

private:
    [[nodiscard]] bool crosses(std::span<const double> effect, double direction) const {
        double side = -direction;
        std::size_t run = 0;
        for (const double value : effect) {
            run = side * value >= margin ? run + 1 : 0;
            if (run < records) continue;
            if (side == direction) return true;
            side = direction;
            run = 0;
        }
        return false;
    }
};

}  // namespace popout::inline POPOUT_ISA
