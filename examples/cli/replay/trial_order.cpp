#include "cli/replay/trial_order.hpp"

#include <algorithm>
#include <cmath>

#include <popout/display/grid.hpp>

#include "cli/io/names.hpp"
#include "cli/io/numbers.hpp"

namespace cli {
namespace {

/// A name among numbers is more likely a slip than a trial of its own.
void check_trial_labels(const ItemTable& items) {
    const Labels& trials = items.labels[trial_level];
    if (trials.all_numbers() || trials.no_numbers()) return;
    for (const Stretch& stretch : items.stretches) {
        const std::string& label = trials.text(stretch.labels[trial_level]);
        if (std::isfinite(parse_number(label).value_or(NAN))) continue;
        items.fail(stretch.first, *trials.column(), "the trial is ", quote(label),
                   ", but others are numbers; mend it, or give --file-order to run them as listed");
    }
}

/// Brings together the stretches of each subject and, unless `file_order`, of each trial.
std::vector<Stretch> gathered(const ItemTable& items, bool file_order) {
    const auto before = [&](const Stretch& a, const Stretch& b) {
        for (const Level level : std::span(levels).first(file_order ? 1 : levels.size())) {
            if (a.labels[level] == b.labels[level]) continue;
            if (level == subject_level) return a.labels[level] < b.labels[level];
            const double first = items.labels[level].key(a.labels[level]);
            const double second = items.labels[level].key(b.labels[level]);
            if (first != second) return first < second;
        }
        return a.first < b.first;
    };
    std::vector<Stretch> stretches = items.stretches;
    if (!std::ranges::is_sorted(stretches, before)) std::ranges::sort(stretches, before);
    return stretches;
}

/// Two stretches that each hold a target and a distractor are two displays with one number, unless
/// the rows are so shuffled that stretches are accidents.
void check_one_display(const ItemTable& items, std::span<const Stretch> trial) {
    if (trial.size() == 1 || items.rows.size() < 2 * items.stretches.size()) return;
    const auto is_display = [&](const Stretch& stretch) {
        const auto first = items.rows.begin() + stretch.first;
        const auto end = items.rows.begin() + stretch.end;
        const auto targets = std::ranges::count(first, end, RowKind::target, &ItemRow::kind);
        return targets > 0 && targets < end - first;
    };
    const auto one = std::ranges::find_if(trial, is_display);
    if (one == trial.end()) return;
    const auto another = std::find_if(one + 1, trial.end(), is_display);
    if (another == trial.end()) return;
    items.fail(another->first, *items.columns.labels[trial_level], "trial ",
               quote(items.name(one->labels)), " was on line ", items.rows[one->first].line,
               " already; if the numbers start again, add a column 'block' or give --file-order");
}

void add_trial(const ItemTable& items, std::span<const Stretch> stretches, TrialList& list) {
    check_one_display(items, stretches);
    const auto first = static_cast<std::uint32_t>(list.rows.size());
    for (const Stretch& stretch : stretches) {
        for (std::uint32_t row = stretch.first; row < stretch.end; ++row) list.rows.push_back(row);
    }
    if (list.rows.size() - first > popout::max_items) {
        items.fail(list.rows[first + popout::max_items], *items.columns.labels[trial_level],
                   "the trial has more items than the limit of ", popout::max_items);
    }
    list.trials.push_back(
        {stretches[0].labels, first, static_cast<std::uint32_t>(list.rows.size())});
}

/// One subject's trials come sorted by their labels' keys, which is the order of numbers only.
void sort_subject(const ItemTable& items, const TrialList& list, std::span<ListedTrial> trials) {
    const Labels& labels = items.labels[trial_level];
    const auto number = [&](const ListedTrial& trial) { return labels.key(trial.labels.back()); };
    if (labels.all_numbers()) {
        std::vector<ListedTrial> numbered(trials.begin(), trials.end());
        std::ranges::sort(numbered, {}, number);
        if (std::ranges::adjacent_find(numbered, {}, number) == numbered.end()) {
            std::ranges::copy(numbered, trials.begin());
            return;
        }
    }
    using Place = std::array<double, levels.size()>;
    std::vector<std::pair<Place, ListedTrial>> placed;
    for (const ListedTrial& trial : trials) placed.emplace_back(Place{}, trial);
    const auto first_row = [&](const ListedTrial& trial) { return list.rows[trial.first]; };
    for (const Level level : std::span(levels).subspan(1)) {
        auto next = placed.begin();
        for_each_run(trials, same_down_to(level, items), [&](std::span<const ListedTrial> run) {
            const double place = items.labels[level].all_numbers()
                                     ? items.labels[level].key(run[0].labels[level])
                                     : first_row(std::ranges::min(run, {}, first_row));
            for (const auto end = next + std::ssize(run); next != end; ++next) {
                next->first[level] = place;
            }
        });
    }
    std::ranges::sort(placed, {}, [](const auto& entry) { return entry.first; });
    std::ranges::transform(placed, trials.begin(), [](const auto& entry) { return entry.second; });
}

}  // namespace

TrialList list_trials(const ItemTable& items, bool file_order, Notes& notes) {
    if (!file_order) check_trial_labels(items);
    for (const Level level : levels) {
        // Only subjects are told apart by their spelling even when they are numbers.
        if (level != subject_level && items.labels[level].all_numbers()) continue;
        if (const auto pair = items.labels[level].lookalikes()) {
            notes.push_back(popout::text(quote(pair->first), " and ", quote(pair->second),
                                         " count as two ", level_names[level],
                                         "s; if they are one, spell them alike"));
        }
    }
    TrialList list;
    list.rows.reserve(items.rows.size());
    const std::vector<Stretch> stretches = gathered(items, file_order);
    for_each_run(std::span(stretches), same_down_to(trial_level, items),
                 [&](std::span<const Stretch> trial) { add_trial(items, trial, list); });
    if (file_order) return list;

    bool as_listed = true;
    for_each_run(std::span(list.trials), same_down_to(subject_level, items), [&](auto trials) {
        sort_subject(items, list, trials);
        as_listed = as_listed && std::ranges::is_sorted(trials, {}, [&](const ListedTrial& trial) {
                        return list.rows[trial.first];
                    });
    });
    if (list.trials.size() < stretches.size()) {
        notes.emplace_back("some trials' rows stand apart in the file, and were brought together");
    }
    if (!as_listed) {
        notes.emplace_back("trials were run by their numbers; --file-order runs them as listed");
    }
    return list;
}

}  // namespace cli
