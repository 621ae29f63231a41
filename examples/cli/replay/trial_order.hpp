// Gathering a table's rows into trials, and putting each subject's trials in order.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cli/replay/item_table.hpp"

namespace cli {

struct ListedTrial {
    TrialLabels labels;
    std::uint32_t first;  ///< Its part of TrialList::rows.
    std::uint32_t end;
};

struct TrialList {
    /// Subjects as they first appear, and each one's trials in the order in which they are run.
    std::vector<ListedTrial> trials;
    std::vector<std::uint32_t> rows;

    /// In the order of the file.
    [[nodiscard]] std::span<const std::uint32_t> rows_of(const ListedTrial& trial) const {
        return std::span(rows).subspan(trial.first, trial.end - trial.first);
    }
};

/// Rows with the same labels are one trial, wherever they stand. Trials run by their numbers or,
/// where those start again, by session and block first. Labels that are not numbers run as they
/// first appear. With `file_order`, a subject's next trial starts wherever the labels change.
TrialList list_trials(const ItemTable& items, bool file_order, Notes& notes);

/// Calls visit(run) for each run of neighbours for which same(a, b) holds.
template <class Element, class Same, class Visit>
void for_each_run(std::span<Element> all, Same same, Visit visit) {
    for (std::size_t first = 0, end = 1; first < all.size(); first = end++) {
        while (end < all.size() && same(all[first], all[end])) ++end;
        visit(all.subspan(first, end - first));
    }
}

/// For for_each_run(): whether two trials have the same labels, from the subject's to this level.
inline auto same_down_to(Level last, const ItemTable& items) {
    return [last, &items](const auto& a, const auto& b) {
        for (const Level level : std::span(levels).subspan(1, last)) {
            const Labels& labels = items.labels[level];
            if (labels.key(a.labels[level]) != labels.key(b.labels[level])) return false;
        }
        return a.labels[subject_level] == b.labels[subject_level];
    };
}

}  // namespace cli
