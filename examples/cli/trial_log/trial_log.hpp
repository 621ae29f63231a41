// People's trials, read from their logs as a study's [data] table says. See docs/fitting.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <popout/experiment/estimate.hpp>
#include <popout/experiment/session.hpp>

#include "cli/io/table_layout.hpp"
#include "cli/study/study.hpp"

namespace cli {

/// Where a trial stands in its person's logs. Sessions and blocks that are not logged are 0.
struct TrialOrigin {
    /// Sessions and blocks that have names are numbered up from this, as they first appear.
    static constexpr double first_name = -1e9;

    std::size_t file = 0;
    double session = 0;
    double block = 0;
    double trial = popout::missing;
};

/// One person doing one task: one observer, and one set of parameters.
struct Person {
    std::string subject{};
    std::string task{};  ///< Empty if the study has no tasks.
    popout::Range rt_window{};
    std::vector<TrialOrigin> origins{};  ///< For each of the session's trials.
};

/// How many rows each rule took out.
struct Exclusions {
    std::size_t rows = 0;
    // These are not trials.
    std::size_t filtered = 0;
    std::size_t undescribed = 0;
    // These still teach the observer.
    std::size_t practice = 0;
    std::size_t unanswered = 0;
    std::size_t too_fast = 0;
    std::size_t too_slow = 0;
    std::size_t errors = 0;

    [[nodiscard]] std::string describe() const;
};

struct TrialLog {
    std::vector<Person> people{};             ///< Task by task.
    std::vector<popout::Session> sessions{};  ///< One for each of the people.
    Names groups{};                           ///< What LoggedTrial::group counts.
    Exclusions exclusions{};
    Notes notes{};
};

/// Equal for spellings of one whole number, and for those that differ in letter case.
std::string label_key(std::string_view label);

/// Each session is in its person's order, with blocks numbered from 0 and nothing held out.
TrialLog read_logs(const Study& study, const std::vector<std::filesystem::path>& files);

}  // namespace cli
