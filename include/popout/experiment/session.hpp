// One person's logged trials, in the order in which they were run.
#pragma once

#include <cstddef>
#include <vector>

#include "popout/display/condition.hpp"

namespace popout::inline POPOUT_ISA {

struct LoggedTrial {
    std::size_t condition = 0;  ///< An index into the session's conditions.
    std::size_t set_size = 0;
    bool present = true;
    std::vector<Cell> cells{};  ///< Those that are known, the target's first. The rest are drawn.
    double rt = 0;              ///< In ms.
    bool correct = true;
    /// Trials that are not scored, such as practice and outliers, still teach the observer. A
    /// scored error counts towards the error rate, but its time is not used.
    bool scored = true;
    bool held_out = false;  ///< Predicted, but not fitted.
    std::size_t group = 0;  ///< Trials of one group share their parameters and their quantiles.
    std::size_t block = 0;  ///< The rival models are told the task whenever this changes.
};

struct Session {
    std::vector<Condition> conditions{};
    std::vector<LoggedTrial> trials{};
    Grid grid{};
    std::vector<Position> places{};  ///< Where items may stand; anywhere if empty.
};

}  // namespace popout::inline POPOUT_ISA
