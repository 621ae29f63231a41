#include "cli/trial_log/trial_order.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <tuple>

namespace cli {
namespace {

auto block_of(const TrialOrigin& origin) {
    return std::tuple(origin.file, origin.session, origin.block);
}

/// Blocks may come in any order, as when they are counterbalanced, but each must be in one piece.
bool looks_chronological(const std::vector<TrialOrigin>& origins) {
    std::set<decltype(block_of({}))> seen;
    for (std::size_t i = 0; i < origins.size(); ++i) {
        const bool continues = i > 0 && block_of(origins[i]) == block_of(origins[i - 1]);
        if (continues ? origins[i].trial <= origins[i - 1].trial
                      : !seen.insert(block_of(origins[i])).second) {
            return false;
        }
    }
    return true;
}

template <class Value>
void rearrange(std::vector<Value>& values, const std::vector<std::size_t>& order) {
    std::vector<Value> moved;
    moved.reserve(values.size());
    for (const std::size_t index : order) moved.push_back(std::move(values[index]));
    values = std::move(moved);
}

}  // namespace

bool restore_order(Person& person, popout::Session& session) {
    const std::vector<TrialOrigin>& origins = person.origins;
    const auto unnumbered = [](const TrialOrigin& origin) { return std::isnan(origin.trial); };
    if (std::ranges::any_of(origins, unnumbered) || looks_chronological(origins)) return false;
    std::vector<std::size_t> order(origins.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    const auto sort_by = [&](auto key) {
        std::ranges::sort(order, {}, key);
        return std::ranges::adjacent_find(order, {}, key) == order.end();
    };
    // Numbers that repeat even within a block have started afresh where the log does not say.
    const bool settled =
        sort_by([&](std::size_t i) {
            return std::tuple(origins[i].file, origins[i].session, origins[i].trial);
        }) ||
        sort_by([&](std::size_t i) { return std::pair(block_of(origins[i]), origins[i].trial); });
    if (!settled || std::ranges::is_sorted(order)) return false;
    rearrange(person.origins, order);
    rearrange(session.trials, order);
    return true;
}

void number_trials(Person& person, popout::Session& session, std::size_t length) {
    std::size_t block = 0;
    std::size_t start = 0;
    for (std::size_t i = 0; i < session.trials.size(); ++i) {
        TrialOrigin& origin = person.origins[i];
        if (i > 0 && (block_of(origin) != block_of(person.origins[start]) || i - start == length)) {
            ++block;
            start = i;
        }
        session.trials[i].block = block;
        if (std::isnan(origin.trial)) origin.trial = static_cast<double>(i + 1);
    }
}

}  // namespace cli
