#include "cli/trial_log/scoring_rules.hpp"

#include <algorithm>
#include <cmath>

#include "cli/io/numbers.hpp"
#include "cli/study/choice.hpp"

namespace cli {
namespace {

popout::Range read_window(const Setting& given) {
    const auto ends = given.pair("[shortest, longest], in ms");
    const double shortest = ends[0].number(popout::between(0, 1e9));
    const double longest = ends[1].number(popout::above(shortest, 1e9));
    if (longest < 100) ends[1].fail("the window ends at ", longest, ", but is always in ms");
    return popout::between(shortest, longest);
}

}  // namespace

ScoringRules::ScoringRules(const Setting& data) : windows_(data.section("rt_windows")) {
    if (const Setting* unit = data.find("rt_unit")) {
        in_seconds_ = unit->choice(Names{"ms", "milliseconds", "s", "seconds"})[0] == 's';
    }
    if (const Setting* window = data.find("rt_window")) window_ = read_window(*window);
    data.read("practice_trials", practice_trials_, popout::between(0, 1e9));
}

void ScoringRules::check_unit(std::vector<double> rts, const std::string& place) const {
    if (rts.empty()) return;
    // With "1.250" for 1250, the slow trials would pass for anticipations.
    const auto is_whole = [](double rt) { return rt == std::trunc(rt); };
    const auto is_short = [&](double rt) { return is_whole(rt) ? rt < 1000 : rt > 1 && rt < 100; };
    const auto fraction = std::ranges::find_if_not(rts, is_whole);
    if (!in_seconds_ && fraction != rts.end() && std::ranges::all_of(rts, is_short) &&
        std::ranges::max(rts) >= 100) {
        popout::refuse(place, ": one RT is ", *fraction,
                       " and none reaches 1000, so the point may "
                       "mark thousands; save the times without a thousands separator");
    }
    const auto middle = rts.begin() + std::ssize(rts) / 2;
    std::ranges::nth_element(rts, middle);
    // Nobody's usual search takes under 50 ms, or over 50 s.
    if (in_seconds_ ? *middle < 50'000 : *middle > 50) return;
    popout::refuse(place, ": the median RT is ",
                   fixed(*middle / ms_per_unit(), in_seconds_ ? 0 : 3), ", which looks like ",
                   in_seconds_ ? "ms" : "seconds", " but is declared as ",
                   in_seconds_ ? "seconds" : "ms",
                   "; in the study's [data], write rt_unit = ", in_seconds_ ? "\"ms\"" : "\"s\"");
}

void ScoringRules::check_tasks(const Names& tasks) const {
    for (const Setting& window : windows_.entries()) {
        window.blame([&] { return choose("the task", window.key(), tasks); });
    }
}

void ScoringRules::apply(Person& person, popout::Session& session, Exclusions& counts) const {
    const Setting* own = windows_.find(person.task);
    person.rt_window = own ? read_window(*own) : window_;
    for (std::size_t i = 0; i < session.trials.size(); ++i) {
        popout::LoggedTrial& trial = session.trials[i];
        const bool practice = !trial.scored || i < practice_trials_;
        trial.scored = !practice && person.rt_window.contains(trial.rt);
        if (practice) {
            ++counts.practice;
        } else if (std::isnan(trial.rt)) {
            ++counts.unanswered;
        } else if (!trial.scored) {
            ++(trial.rt < person.rt_window.low ? counts.too_fast : counts.too_slow);
        } else if (!trial.correct) {
            ++counts.errors;
        }
    }
}

std::string Exclusions::describe() const {
    const std::size_t trials = rows - filtered - undescribed;
    const std::size_t unscored = practice + unanswered + too_fast + too_slow;
    return popout::text(rows, " rows gave ", trials, " trials: ", filtered,
                        " excluded by keep and drop, ", undescribed, " describe no display.\n",
                        unscored, " trials teach but are not scored: ", practice, " practice, ",
                        unanswered, " without a response, ", too_fast, " below the RT window, ",
                        too_slow, " above it.\nOf the ", trials - unscored, " scored trials, ",
                        errors, " are errors, whose times are not used.\n");
}

}  // namespace cli
