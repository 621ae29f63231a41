// The fields of a study's [data] table that say whose trial a row is, and what happened on it.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "cli/study/study.hpp"
#include "cli/trial_log/field.hpp"
#include "cli/trial_log/logged_display.hpp"

namespace cli {

struct LogColumns {
    /// A column, and the values that pick a row out.
    struct Filter {
        Field field;
        std::vector<Literal> values;
        bool keep;
        std::vector<bool> met{};  ///< For each value: whether any row had it.
    };

    LogColumns(const Study& study, const Setting& data);

    /// The columns that mark a file's header.
    [[nodiscard]] std::vector<Names> needed();
    void bind(const TableReader& table, const std::filesystem::path& file);

    /// On values of keep and drop that no row had, which may be misspelt.
    [[nodiscard]] Notes unmet_filters() const;

    // Of the current row

    [[nodiscard]] bool filtered_out();
    /// Instructions, breaks and the like describe no display.
    [[nodiscard]] bool describes_a_trial() const;
    /// Empty if there was no response.
    [[nodiscard]] std::optional<bool> was_correct(bool target_present) const;

    Field subject, task, condition, group, session, block, trial, practice;
    Field set_size, present, swapped, rt, correct, error, answer;
    LoggedDisplay display;
    std::vector<Filter> filters;

private:
    [[nodiscard]] std::vector<Field*> fields();

    bool needs_swaps_;
    std::vector<const Field*> describing_;
};

}  // namespace cli
