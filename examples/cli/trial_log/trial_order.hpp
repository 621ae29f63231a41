// Putting a person's trials in the order in which they were run, and dividing them into blocks.
#pragma once

#include <cstddef>
#include <cstdint>

#include "cli/trial_log/trial_log.hpp"

namespace cli {

enum class Order : std::uint8_t {
    as_logged,
    restored,         ///< Trials were moved.
    blocks_unsorted,  ///< As logged, though the blocks' numbers do not ascend.
    numbers_repeat    ///< As logged, though trials share their numbers.
};

/// Numbered sessions go in the order of their numbers. Within one the rows' order stands, unless
/// their numbers show that the log was sorted by something else.
Order restore_order(Person& person, popout::Session& session);

/// A block ends with its file, session or logged block, and after `length` trials unless that is 0.
/// Trials without a number get their place in the session, from 1.
void number_trials(Person& person, popout::Session& session, std::size_t length);

}  // namespace cli
