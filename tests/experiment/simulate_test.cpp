// Simulations, their summaries, and saved observers.
#include <fstream>
#include <sstream>

#include "popout/popout.hpp"
#include "support/allocations.hpp"
#include "support/checks.hpp"
#include "support/inputs.hpp"

namespace simulate_test {

using namespace popout;
using namespace support;

/// It uses every random stream and every kind of state.
using Noisy = Observer<GuidedSearch2, LearnedLocations, ThresholdResponse>;

Design small_design(std::size_t trials = 200) {
    return {.conditions = {conjunction()},
            .set_sizes = {4, 12},
            .prevalence = 0.5,
            .practice = 20,
            .trials = trials};
}

TEST_CASE("an interval is Student's, and leaves out missing values") {
    // The 97.5th percentiles of t with 1, 2, 4 and 15 degrees of freedom.
    for (const auto& [count, t] : {std::pair{2U, 12.706}, {3U, 4.303}, {5U, 2.776}, {16U, 2.131}}) {
        std::vector<double> values(count);
        std::iota(values.begin(), values.end(), 1.0);
        values.push_back(missing);
        const Estimate found = estimate(values);
        CHECK(found.mean == within(1e-12, (count + 1) / 2.0));
        CHECK((found.high - found.low) / 2 / std::sqrt((count + 1) / 12.0) == within(0.002 * t, t));
    }
    CHECK(std::isnan(estimate(std::vector{1.0}).low));
    CHECK(std::isnan(estimate({}).mean));
}

TEST_CASE("a regression gives the least-squares slope") {
    Regression line;
    for (const auto& [x, y] : {std::pair{1.0, 2.0}, {2, 3}, {3, 7}, {4, missing}}) line.add(x, y);
    CHECK(line.slope() == within(1e-12, 2.5));
    CHECK(line.correlation() == within(1e-12, 5 / std::sqrt(2 * 14)));
}

TEST_CASE("results are the same bit for bit at any thread count, and differ by seed") {
    const auto run = [](std::uint64_t seed, std::size_t threads) {
        return simulate(Noisy(), small_design(),
                        {.observers = 7, .seed = seed, .threads = threads});
    };
    const Summary alone = run(1, 1);
    for (const std::size_t threads : {0U, 2U, 3U, 16U}) CHECK(run(1, threads) == alone);
    CHECK(run(2, 1) != alone);
    CHECK(alone.tally(0, {0, 12}) != alone.tally(1, {0, 12}));
}

TEST_CASE("different models see the same displays") {
    const auto cells_shown = [](const auto& model) {
        std::vector<Cell> cells;
        simulate_observer(model, small_design(), 5, 3, [&](const SimulatedTrial& trial, auto&) {
            cells.insert(cells.end(), trial.display.cells().begin(), trial.display.cells().end());
        });
        return cells;
    };
    CHECK(cells_shown(Noisy()).size() == 220 * 16);
    CHECK(cells_shown(Noisy()) == cells_shown(Observer<>()));
}

TEST_CASE("a summary holds the measured trials, and the times of the correct ones") {
    std::vector<Outcome> kept;
    const Summary summary = simulate(
        Noisy(), small_design(), {.observers = 1}, [&](const SimulatedTrial& trial, auto&) {
            if (trial.trial >= 20 && trial.display.size() == 12 && trial.outcome.present)
                kept.push_back(trial.outcome);
        });
    const auto all = static_cast<double>(kept.size());
    std::erase_if(kept, [](const Outcome& outcome) { return !outcome.answer; });
    const auto hits = static_cast<double>(kept.size());
    double total = 0;
    for (const Outcome& outcome : kept) total += outcome.rt;
    REQUIRE(hits < all);
    CHECK(summary.error_rate({0, 12}).mean == within(1e-12, 1 - hits / all));
    CHECK(summary.rt({0, 12}).mean == within(1e-9, total / hits));
    CHECK(summary.slope().mean == within(1e-9, (total / hits - summary.rt({0, 4}).mean) / 8));
    CHECK_REFUSES("the condition is 3", summary.slope(3));
    CHECK_REFUSES("set size 5", summary.rt({0, 5}));
}

TEST_CASE("a target like its distractors is found at chance, 12.5 ms an item") {
    const Design design{.conditions = {{.distractors = {{}}}}, .trials = 2000};
    CHECK(simulate(Observer<>(), design).slope().mean == within(0.25, 12.5));
}

TEST_CASE("learning carries over to the next block unless that is fresh") {
    for (const bool fresh : {false, true}) {
        const Design design{.conditions = {conjunction()},
                            .set_sizes = {1},
                            .practice = 0,
                            .trials = 1,
                            .blocks = {{}, {.fresh = fresh}}};
        double alpha = 0;
        simulate_observer(Observer<>(), design, 1, 0, [&](const auto&, const Observer<>& observer) {
            alpha = observer.statistics().belief(Role::target, 0).alpha;
        });
        CHECK(alpha == within(1e-6, 25 + 0.7 + (fresh ? 0 : 0.49)));
    }
}

TEST_CASE("learned locations find a frequent target place sooner") {
    Design design = small_design(1000);
    design.conditions[0].target_places = {{2, 2}, {2, 2}, {5, 5}};
    const double uniform = simulate(Observer<>(), design).rank({0, 12}).low;
    CHECK(simulate(Observer<LearnedLocations>(), design).rank({0, 12}).high < uniform);
}

TEST_CASE("more trials take no more memory" * doctest::skip(!counts_allocations)) {
    const auto allocations_for = [](std::size_t trials) {
        const std::size_t before = allocations();
        simulate(Observer<>(), small_design(trials), {.observers = 1, .threads = 1});
        return allocations() - before;
    };
    CHECK(allocations_for(20'000) == allocations_for(100));
}

TEST_CASE("Guided Search 2.0 with its threshold looks human on conjunction search") {
    // The design of Wolfe, Palmer & Horowitz (2010): 9.2 and 26.1 ms an item, 3.2% missed.
    const Design design{.conditions = {conjunction()},
                        .set_sizes = {3, 6, 12, 18},
                        .prevalence = 0.5,
                        .trials = 4000,
                        .mix_set_sizes = true};
    const Summary summary = simulate(Observer<GuidedSearch2, ThresholdResponse>(), design);
    const double present = summary.slope(0, true).mean;
    CHECK(present == within(5, 10));
    CHECK(summary.slope(0, false).mean / present == within(0.5, 2.5));
    double misses = 0;
    for (const std::size_t size : design.set_sizes)
        misses += summary.error_rate({0, size}).mean / 4;
    CHECK(misses == within(0.045, 0.055));
}

std::string first_format() {
    std::ostringstream contents;
    contents << std::ifstream(POPOUT_SOURCE_DIR "/tests/experiment/observer_format_1.txt").rdbuf();
    return contents.str();
}

TEST_CASE("an observer saved in format 1 still opens") {
    const Noisy observer = load_observer(first_format(), Noisy());
    CHECK(find_parameter(parameters_of(observer), "lambda").value == 0.25);
    CHECK(observer.statistics().belief(Role::target, 7) == Beta<>{32.5, 17});
    CHECK(observer.task_gains() == std::vector<double>{1, 0, 0, 0, 1, 0, 0, 0});
    CHECK(observer.state().places.belief({.place_alpha = 1, .place_beta = 7}, 3) == Beta<>{2, 7.5});
    CHECK(observer.state().response.threshold == 312.5);
    CHECK(observer.state().noise.state() == 18446744073709551615U);
}

TEST_CASE("a saved observer of another format or model is refused, with its line") {
    CHECK_REFUSES("line 1: it has format 2", load_observer("popout-observer 2\n", Noisy()));
    CHECK_REFUSES("line 7: expected 'item_time' but found 'bottom_up'",
                  load_observer(first_format(), Observer<>()));
    const std::string saved = first_format();
    for (std::size_t length = 0; length + 1 < saved.size(); ++length) {
        CHECK_REFUSES("the saved observer, line ", load_observer(saved.substr(0, length), Noisy()));
    }
}

TEST_CASE("a damaged saved observer is refused, or else works") {
    const std::string saved = first_format();
    const std::array words{"0",
                           "1",
                           "-1",
                           "7",
                           "1e-320",
                           "1e30",
                           "1e308",
                           "nan",
                           "inf",
                           "4097",
                           "99999999999999999999",
                           "",
                           "end"};
    Random random(1);
    const Display display = random_display({2, 2}, 4, 2, random);
    int worked = 0;
    for (int round = 0; round < 5000; ++round) {
        std::string damaged = saved;
        for (std::size_t edits = 1 + random.below(2); edits > 0; --edits) {
            const std::size_t at = random.below(damaged.size());
            if (random.chance(0.3)) {
                damaged[at] = static_cast<char>(random.below(256));
            } else {
                const std::size_t start = damaged.find_last_of(" \n", at) + 1;
                damaged.replace(start, damaged.find_first_of(" \n", start) - start,
                                words[random.below(words.size())]);
            }
        }
        CAPTURE(damaged);
        try {
            Noisy observer = load_observer(damaged, Noisy());
            for (int trial = 0; trial < 3; ++trial)
                REQUIRE(std::isfinite(observer.observe(display).rt));
            REQUIRE(std::isfinite(observer.saliency().spread()));
            ++worked;
        } catch (const std::invalid_argument& error) {
            REQUIRE(std::string_view(error.what()).size() < 200);
        }
    }
    CHECK(between(100, 4900).contains(worked));  // Both paths were taken.
}

}  // namespace simulate_test
