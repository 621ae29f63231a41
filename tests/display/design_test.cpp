// Displays, and the designs that generate them.
#include <map>
#include <numeric>
#include <set>

#include "popout/display/sequence.hpp"
#include "popout/display/validate_design.hpp"
#include "support/checks.hpp"
#include "support/inputs.hpp"

namespace design_test {

using namespace popout;
using namespace support;

double count_of(const Display& display, const Item& item) {
    double count = 0;
    for (std::size_t i = 0; i < display.size(); ++i) count += display.item(i) == item ? 1 : 0;
    return count;
}

/// Calls visit(display, type) for trials of the design's first block.
void each_trial(const Design& design, int trials,
                const std::function<void(const Display&, const TrialType&)>& visit) {
    validate(design);
    TrialSequence sequence(design, schedule(design)[0], Random(1, 0, Purpose::displays));
    for (int trial = 0; trial < trials; ++trial) {
        const Display& display = sequence.next();
        visit(display, sequence.type());
    }
}

TEST_CASE("a display keeps its items in order, however many kinds there are") {
    Random random(1);
    Display display;
    std::vector<Item> items;
    for (Cell cell = 0; cell < 40; ++cell) {
        items.push_back(cell % 3 == 2 ? items[random.below(cell)] : random_item(random));
        display.add(items.back(), Grid{}.centre(cell),
                    cell % 30 == 5 ? Role::target : Role::distractor);
    }
    for (Cell cell = 0; cell < 40; ++cell) {
        CHECK(display.item(cell) == items[cell]);
        CHECK(display.position(cell) == Grid{}.centre(cell));
    }
    CHECK(std::ranges::equal(display.targets(), std::array{5U, 35U}));
    display.clear();
    display.add({}, {0, 0});
    CHECK(display.size() == 1);
    CHECK(display.targets().empty());
}

TEST_CASE("a display refuses a bad item and stays as it was") {
    Display display;
    display.add({}, {2, 3});
    CHECK_REFUSES("two items are in the cell at x = 2, y = 3",
                  display.add({}, {2, 3}, Role::target));
    CHECK_REFUSES("x is 8, but must be in [0, 7]", display.add({}, {8, 0}));
    CHECK_REFUSES("y is 0.5, but must be a whole number", display.add({}, {0, 0.5}));
    CHECK_REFUSES("orientation is nan", display.add({.orientation = not_a_number}, {0, 0}));
    CHECK(display.size() == 1);
    CHECK(display.targets().empty());
    CHECK_REFUSES("width is 0, but must be in [1, 1024]", Display({0, 8}));

    DisplayGenerator generator;
    Random random(1);
    Display drawn = generator.draw(conjunction(), 5, true, random);
    CHECK_REFUSES("two items", drawn.add({}, drawn.position(4)));
}

TEST_CASE("counts are exact, and proportions share the rest") {
    const Item counted{10};
    const Item rare{20};
    const Item common{30};
    const Condition condition{.distractors = {{.item = counted, .count = 3},
                                              {.item = rare, .proportion = 1},
                                              {.item = common, .proportion = 3}}};
    double rounded_up = 0;
    each_trial({.conditions = {condition}, .set_sizes = {13}}, 4000,
               [&](const Display& display, auto) {
                   REQUIRE(display.size() == 13);
                   REQUIRE(count_of(display, counted) == 3);
                   REQUIRE(count_of(display, rare) == within(0.5, 2.5));
                   REQUIRE(count_of(display, rare) + count_of(display, common) == 9);
                   rounded_up += count_of(display, rare) - 2;
               });
    CHECK(rounded_up == binomial(4000, 0.25));
}

TEST_CASE("counts that do not fit are refused with the set size that was asked for") {
    const Condition crowded{.distractors = {{.count = 9}, {.item = {4}}}};
    Random random;
    CHECK_REFUSES("a set size of 7 leaves room for exactly 6",
                  DisplayGenerator().draw(crowded, 7, true, random));
    CHECK_REFUSES("a set size of 7 leaves room for exactly 7",
                  DisplayGenerator().draw(crowded, 7, false, random));
}

TEST_CASE("counts alone fix the set size, with or without the target") {
    const Condition condition{
        .distractors = {{.item = {10}, .count = 2}, {.item = {20}, .count = 6}}};
    each_trial({.conditions = {condition}, .prevalence = 0.5}, 100,
               [](const Display& display, const TrialType& type) {
                   REQUIRE(display.size() == 9);
                   REQUIRE(count_of(display, {}) == (type.present ? 1 : 0));
               });
}

TEST_CASE("items stand in distinct cells, uniformly and independently of the last trial") {
    constexpr int trials = 30'000;
    for (const Grid grid : {Grid{8, 8}, Grid{5, 3}, Grid{20, 14}}) {
        std::map<std::size_t, std::vector<double>> visits;
        double repeats = 0;
        Cell last = 0;
        each_trial({.conditions = {conjunction()}, .set_sizes = {13}, .grid = grid}, trials,
                   [&](const Display& display, auto) {
                       const auto cells = display.cells();
                       REQUIRE(std::set(cells.begin(), cells.end()).size() == 13);
                       for (const std::size_t item : {0U, 3U, 12U}) {
                           visits[item].resize(grid.cells());
                           ++visits[item].at(cells[item]);
                       }
                       repeats += std::exchange(last, cells[0]) == cells[0] ? 1 : 0;
                   });
        const Within even = binomial(trials, 1 / static_cast<double>(grid.cells()));
        CHECK(repeats == even);
        for (const auto& entry : visits) {
            CHECK(std::ranges::min(entry.second) == even);
            CHECK(std::ranges::max(entry.second) == even);
        }
    }
}

TEST_CASE("a hand is what drawing from a real deck gives") {
    constexpr std::size_t hands = detail::Hands::hands;
    for (const auto& [cards, size] : {std::pair{1U, 1U}, {7U, 64U}, {36U, 36U}, {127U, 128U}}) {
        Random random(cards);
        Random again = random;
        std::vector<std::uint64_t> words((cards + 3) / 4 * hands);
        for (std::uint64_t& word : words) word = again.next();
        detail::Hands dealer;
        std::vector<Cell> dealt(cards + detail::Hands::group);
        for (std::size_t turn = 0; turn < hands; ++turn) {
            dealer.deal(cards, size, random, dealt.data());
            const std::size_t hand = turn % 8 / 2 * 16 + turn / 8 * 2 + turn % 2;
            std::vector<Cell> deck(size);
            std::iota(deck.begin(), deck.end(), 0);
            for (std::size_t i = 0; i < cards; ++i) {
                std::uint64_t& word = words[i / 4 * hands + hand];
                word = (word << 8 >> 8) * deck.size();
                const auto drawn = deck.begin() + static_cast<int>(word >> 56);
                REQUIRE(dealt[i] == *drawn);
                deck.erase(drawn);
            }
        }
    }
}

TEST_CASE("displays share a signature only if they share their grid and kinds") {
    const auto signature = [](const Grid& grid, std::initializer_list<Item> items) {
        Display display(grid);
        for (const Item& item : items) display.add(item, {static_cast<double>(display.size()), 0});
        return display.signature();
    };
    const Item a{1, 0};
    const Item b{0, 1};
    CHECK(signature({}, {a, b}) == signature({}, {a, b, a}));
    CHECK(std::set{signature({}, {a, b}), signature({}, {b, a}), signature({}, {a}),
                   signature({}, {b}), signature({8, 7}, {a}), signature({7, 8}, {a}),
                   signature({8, 8, true}, {a}), signature({}, {{1, 0, small}}),
                   signature({}, {{1, 0, big, 1}})}
              .size() == 9);
}

TEST_CASE("items keep to the design's places, and the target to its own") {
    Condition condition = conjunction();
    condition.target_places = {{0, 0}, {0, 0}, {0, 0}, {7, 7}};
    const std::vector<Position> places{{0, 0}, {3, 1}, {4, 4}, {1, 6}, {7, 7}};
    double frequent = 0;
    each_trial({.conditions = {condition}, .set_sizes = {4}, .places = places}, 2000,
               [&](const Display& display, auto) {
                   for (std::size_t i = 0; i < 4; ++i) {
                       REQUIRE(std::ranges::count(places, display.position(i)) == 1);
                   }
                   REQUIRE(std::ranges::count(condition.target_places, display.position(0)) > 0);
                   frequent += display.cells()[0] == 0 ? 1 : 0;
               });
    CHECK(frequent == binomial(2000, 0.75));
}

TEST_CASE("prevalence, set sizes and swaps occur at their rates") {
    double present = 0;
    double large = 0;
    double swaps = 0;
    bool swapped = false;
    const Design design{.conditions = {conjunction()},
                        .set_sizes = {4, 9},
                        .prevalence = 0.2,
                        .mix_set_sizes = true,
                        .swap_probability = 0.3};
    each_trial(design, 5000, [&](const Display& display, const TrialType& type) {
        REQUIRE(display.size() == type.set_size);
        REQUIRE(display.targets().size() == (type.present ? 1 : 0));
        const Item target{.colour = type.swapped ? green : red};
        REQUIRE(count_of(display, target) == (type.present ? 1 : 0));
        if (type.present) REQUIRE(display.item(display.targets()[0]) == target);
        present += type.present ? 1 : 0;
        large += type.set_size == 9 ? 1 : 0;
        swaps += std::exchange(swapped, type.swapped) != type.swapped ? 1 : 0;
    });
    CHECK(present == binomial(5000, 0.2));
    CHECK(large == binomial(5000, 0.5));
    CHECK(swaps == binomial(5000, 0.3));
}

TEST_CASE("a streak keeps its condition and shifts all items together") {
    const Condition near{.distractors = {{.item = {10}}}, .streak_variation = {.orientation = 30}};
    Condition far = near;
    far.distractors[0].item.orientation = 50;
    std::map<double, std::vector<std::size_t>> streaks;
    each_trial(
        {.conditions = {near, far}, .set_sizes = {3}, .mix_conditions = true, .streak = {5, 7}},
        2000, [&](const Display& display, const TrialType& type) {
            const double shift = display.item(0).orientation;
            REQUIRE(display.item(2).orientation - shift ==
                    within(1e-9, type.condition == 0 ? 10 : 50));
            streaks[shift].push_back(type.condition);
        });
    std::map<std::size_t, double> lengths;
    double of_far = 0;
    for (const auto& entry : streaks) {
        const auto& conditions = entry.second;
        CHECK(conditions == std::vector(conditions.size(), conditions[0]));
        ++lengths[conditions.size()];
        of_far += static_cast<double>(conditions[0]);
    }
    const auto count = static_cast<double>(streaks.size());
    CHECK(lengths[5] + lengths[6] + lengths[7] >= count - 1);  // The last may be cut short.
    for (const std::size_t length : {5U, 6U, 7U})
        CHECK(lengths[length] == binomial(count, 1.0 / 3));
    CHECK(of_far == binomial(count, 0.5));
}

TEST_CASE("variation is drawn for every item, with the stated spread") {
    for (const Distribution distribution : {Distribution::normal, Distribution::uniform}) {
        const Distractors varied{.item = {40},
                                 .variation = {.orientation = 6, .distribution = distribution}};
        double squares = 0;
        each_trial({.conditions = {{.distractors = {varied}}}, .set_sizes = {21}}, 1000,
                   [&](const Display& display, auto) {
                       for (std::size_t i = 1; i < 21; ++i) {
                           squares += std::pow(display.item(i).orientation - 40, 2);
                       }
                   });
        const double variance = distribution == Distribution::normal ? 36 : 12;
        CHECK(squares / 20'000 == within(0.05 * variance, variance));
    }
}

TEST_CASE("whatever is not mixed gets a fresh block") {
    Design design{.conditions = {conjunction(), conjunction()}, .set_sizes = {3, 6, 9}};
    CHECK(schedule(design).size() == 6);
    CHECK(std::ranges::all_of(schedule(design), &Block::fresh));
    design.mix_set_sizes = true;
    CHECK(schedule(design).size() == 2);
    design.mix_conditions = true;
    CHECK(schedule(design).size() == 1);
    design.blocks = {{.conditions = {1}}, {.set_sizes = {5}}};
    const std::vector<Block> given = schedule(design);
    CHECK(given[0].set_sizes == design.set_sizes);
    CHECK(given[1].conditions == std::vector<std::size_t>{0, 1});
    CHECK_FALSE(given[1].fresh);
}

TEST_CASE("a design that some trial could not follow is refused") {
    const std::vector one{conjunction()};
    const auto check = [](const Design& design) { validate(design); };
    CHECK_REFUSES("set size is 65, but must be in [1, 64]",
                  check({.conditions = one, .set_sizes = {65}}));
    CHECK_REFUSES("set size is 7, but must be in [1, 2]",
                  check({.conditions = one, .places = {{0, 0}, {1, 1}}}));
    CHECK_REFUSES("prevalence is 1.5, but must be in [0, 1]",
                  check({.conditions = one, .prevalence = 1.5}));
    CHECK_REFUSES("trials is 0", check({.conditions = one, .trials = 0}));
    CHECK_REFUSES("longest streak is 2", check({.conditions = one, .streak = {3, 2}}));
    CHECK_REFUSES("condition is 1", check({.conditions = one, .blocks = {{.conditions = {1}}}}));
    CHECK_REFUSES("conditions is 0", check({}));
    CHECK_REFUSES("describes 9 distractors",
                  check({.conditions = {{.distractors = {{.count = 9}, {}}}}}));
    CHECK_REFUSES("proportion is -1",
                  check({.conditions = {{.distractors = {{.proportion = -1}}}}}));
}

// Recorded from the first release. A change here changes every published simulation.
TEST_CASE("one seed gives the same displays on every platform") {
    const auto shown = [](const Design& design) {
        std::string all;
        each_trial(design, 3, [&](const Display& display, auto) {
            for (std::size_t i = 0; i < display.size(); ++i) {
                const auto thousandths = [](double value) { return std::lround(1000 * value); };
                all += text(std::lround(display.item(i).orientation), '@');
                all += design.grid.free ? text(thousandths(display.position(i).x), ',',
                                               thousandths(display.position(i).y), ' ')
                                        : text(display.cells()[i], ' ');
            }
            all += '|';
        });
        return all;
    };
    CHECK(shown({.conditions = {conjunction()}, .set_sizes = {6}, .prevalence = 0.5}) ==
          "0@24 0@52 0@12 90@25 90@9 90@63 |0@2 0@60 0@32 90@37 90@50 90@42 |0@62 0@52 0@27 0@47 "
          "90@10 90@34 |");
    CHECK(shown({.conditions = {conjunction()}, .set_sizes = {3}, .grid = {32, 32}}) ==
          "0@876 0@278 90@1004 |0@901 0@96 90@83 |0@207 0@537 90@384 |");
    const Condition varied{.distractors = {{.variation = {.orientation = 30}}}};
    CHECK(shown({.conditions = {varied}, .set_sizes = {2}, .grid = {.free = true}}) ==
          "0@2386,6315 58@3692,1860 |0@352,1959 31@283,2614 |0@6336,5344 -19@1075,6791 |");
}

}  // namespace design_test
