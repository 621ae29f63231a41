#include "cli/trial_log/trial_order.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <set>
#include <tuple>

namespace cli {
namespace {

bool is_numbered(double place) { return place > TrialOrigin::first_name / 2; }

/// Files follow one another by name, unless their sessions have numbers.
auto sitting_of(const TrialOrigin& origin) {
    return std::tuple(is_numbered(origin.session) ? origin.session : 0, origin.file,
                      origin.session);
}

auto block_of(const TrialOrigin& origin) { return std::pair(sitting_of(origin), origin.block); }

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

/// Sorts the trials by a key of their origins, unless that must be `distinct` and is not. Returns
/// whether any moved.
template <class Key>
bool sort_trials(Person& person, popout::Session& session, bool distinct, Key of_origin) {
    const auto key = [&](std::size_t i) { return of_origin(person.origins[i]); };
    std::vector<std::size_t> order(person.origins.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    if (std::ranges::is_sorted(order, {}, key)) return false;
    std::ranges::sort(order, {}, [&](std::size_t i) { return std::pair(key(i), i); });
    if (distinct && std::ranges::adjacent_find(order, {}, key) != order.end()) return false;
    rearrange(person.origins, order);
    rearrange(session.trials, order);
    return true;
}

}  // namespace

Order restore_order(Person& person, popout::Session& session) {
    const std::vector<TrialOrigin>& origins = person.origins;
    const bool moved = sort_trials(person, session, false, [](const TrialOrigin& origin) {
        return std::get<0>(sitting_of(origin));
    });
    const auto unnumbered = [](const TrialOrigin& origin) { return std::isnan(origin.trial); };
    if (std::ranges::any_of(origins, unnumbered) || looks_chronological(origins)) {
        const auto goes_back = [](const TrialOrigin& a, const TrialOrigin& b) {
            return sitting_of(a) == sitting_of(b) && is_numbered(b.block) && b.block < a.block;
        };
        if (std::ranges::adjacent_find(origins, goes_back) != origins.end()) {
            return Order::blocks_unsorted;
        }
        return moved ? Order::restored : Order::as_logged;
    }
    const auto through_blocks = [](const TrialOrigin& origin) {
        return std::pair(sitting_of(origin), origin.trial);
    };
    const auto within_blocks = [](const TrialOrigin& origin) {
        return std::pair(block_of(origin), origin.trial);
    };
    // Blocks with one name may recur, while the trials' numbers run on through them.
    if (std::ranges::adjacent_find(origins, std::ranges::greater_equal(), through_blocks) ==
        origins.end()) {
        return moved ? Order::restored : Order::as_logged;
    }
    return sort_trials(person, session, true, through_blocks) ||
                   sort_trials(person, session, true, within_blocks)
               ? Order::restored
               : Order::numbers_repeat;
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
