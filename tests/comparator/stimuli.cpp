// Stimuli, frequencies and search arrays.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <set>
#include <vector>

#include <doctest/doctest.h>

#include "comparator/oracle.hpp"

using namespace popout;
using namespace comparator_test;

TEST_CASE(
    "comparator: the generator makes 16 sets of four distinct patterns, half of them frequent") {
    double ones = 0;
    double squared_distance = 0;
    constexpr int seeds = 50;
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        const Stimuli stimuli = papers_stimuli(seed);
        REQUIRE(stimuli.size() == 64);
        REQUIRE(stimuli.sets().size() == 16);
        double frequencies = 0;
        for (const auto& members : stimuli.sets()) {
            std::set<std::vector<float>> distinct;
            for (const std::size_t member : members) {
                const auto& features = stimuli[member].features;
                distinct.insert(features);
                ones += std::accumulate(features.begin(), features.end(), 0.0);
                frequencies += stimuli[member].frequency;
            }
            CHECK(distinct.size() == 4);
            squared_distance += std::pow(stimuli.distance(members[0], members[1]), 2);
        }
        CHECK(frequencies == 32 * 21);
    }
    CHECK(std::abs(ones / (seeds * 64 * 20) - 0.5) < 0.01);
    // Two members differ in a bit when just one of them flipped it.
    CHECK(std::abs(squared_distance / (seeds * 16) - 20 * 2 * 0.2 * 0.8) < 0.25);
}

TEST_CASE("comparator: frequency can follow similarity, oppose it or be balanced over it") {
    Random random(3);
    Stimuli stimuli = StimulusGenerator{.width = 200}(random);
    std::vector<std::size_t> ranked(16);
    std::iota(ranked.begin(), ranked.end(), std::size_t{0});
    std::ranges::sort(ranked, {}, [&](std::size_t set) { return stimuli.set_distance(set); });
    const auto frequent_among = [&](FrequentSets choice, std::ptrdiff_t most_similar) {
        assign_frequencies(stimuli, random, choice);
        return std::count_if(ranked.begin(), ranked.begin() + most_similar,
                             [&](std::size_t set) { return stimuli[4 * set].frequency == 20; });
    };
    CHECK(frequent_among(FrequentSets::most_similar, 8) == 8);
    CHECK(frequent_among(FrequentSets::least_similar, 8) == 0);
    CHECK(frequent_among(FrequentSets::none, 16) == 0);
    for (std::ptrdiff_t pairs = 1; pairs <= 8; ++pairs) {
        CHECK(frequent_among(FrequentSets::balanced, 2 * pairs) == pairs);
    }
    CHECK(draw_sets(stimuli, 5, random).size() == 20);
    CHECK_REFUSED(draw_sets(stimuli, 17, random), "number of sets");
}

TEST_CASE("comparator: a pass is 256 pairs, weighing f/2 for a target and 5f/6 for a distractor") {
    const Stimuli stimuli = papers_stimuli();
    const Lesson pass(stimuli, within_set_arrays(stimuli));
    REQUIRE(pass.pairs().size() == 256);
    for (std::size_t i = 0; i < 256; ++i) {
        const auto [sample, candidate] = pass.pairs()[i];
        CHECK(stimuli.set_of(sample) == stimuli.set_of(candidate));
        CHECK(pass.weights()[i] ==
              doctest::Approx(stimuli[sample].frequency * (sample == candidate ? 0.5 : 5.0 / 6)));
    }
}

TEST_CASE(
    "comparator: the experiment's arrays add 0 to 2 items of the same frequency from other sets") {
    Random random(5);
    const Stimuli stimuli = StimulusGenerator{.members = 6}(random);
    std::vector<double> weight_by_size(6);
    double present = 0;
    for (const SearchArray& array : experiment_arrays(stimuli, random)) {
        const auto& items = array.candidates;
        const auto& sample = stimuli[array.sample];
        CHECK(std::set(items.begin(), items.end()).size() == items.size());
        CHECK(std::ranges::count_if(
                  items, [&](std::size_t i) { return stimuli[i].set == sample.set; }) == 3);
        CHECK(std::ranges::all_of(
            items, [&](std::size_t i) { return stimuli[i].frequency == sample.frequency; }));
        weight_by_size.at(items.size()) += array.weight;
        present += array.present() ? array.weight : 0;
    }
    const double total = 48 * 21;
    CHECK(largest_gap(weight_by_size, Values{0, 0, 0, total / 3, total / 3, total / 3}) < 1e-9);
    CHECK(present == doctest::Approx(total / 2));
}

TEST_CASE("comparator: bad stimuli are refused by name, and leave the rest as it was") {
    Stimuli stimuli;
    stimuli.add({"a", "one", 1, {0, 1}});
    CHECK_REFUSED(stimuli.add({"a", "two", 1, {1, 1}}), "two patterns have the id 'a'");
    CHECK_REFUSED(stimuli.add({"b", "two", 1, {1, 1, 0}}),
                  "'b' has 3 features, but those before it have 2");
    CHECK_REFUSED(stimuli.add({"b", "two", 1, {1, NAN}}), "feature 2 of pattern 'b' is nan");
    CHECK_REFUSED(stimuli.add({"b", "two", 0, {1, 1}}), "frequency of pattern 'b'");
    CHECK(stimuli.size() == 1);
    CHECK(stimuli.sets().size() == 1);
    CHECK_REFUSED(stimuli.index_of("b"), "no pattern has the id 'b'");
    CHECK_REFUSED(within_set_arrays(stimuli),
                  "set 'one' has 1 patterns, but arrays of 3 need sets of 4");
    CHECK_REFUSED(Lesson(stimuli, std::vector<SearchArray>{{0, {1}}}), "names pattern 1");
    CHECK_REFUSED(Lesson(stimuli, std::vector<SearchArray>{{0, {}}}), "no candidates");

    Random random;
    CHECK_REFUSED(StimulusGenerator{.flip = 0}(random), "cannot draw 4 distinct patterns");
    CHECK_REFUSED(experiment_arrays(StimulusGenerator{.sets = 2}(random), random),
                  "from other sets");
}
