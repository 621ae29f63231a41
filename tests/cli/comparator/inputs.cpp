// Tables of patterns and of weights, as users save them.
#include "cli/comparator/inputs.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "cli/harness.hpp"
#include "cli/io/tables.hpp"

using harness::error_of;
using harness::mentions;

namespace {

cli::comparator::PatternTable patterns_of(const std::string& bytes) {
    return cli::comparator::read_patterns(
        harness::table_of(bytes, cli::comparator::pattern_columns));
}

popout::ComparatorWeights weights_of(const std::string& bytes) {
    return cli::comparator::read_weights(harness::table_of(bytes, cli::comparator::weight_columns),
                                         {1, {}, 1});
}

using Sets = std::vector<std::vector<std::size_t>>;

}  // namespace

TEST_CASE("comparator inputs: sets come from their column, or the ids, or the order of the rows") {
    CHECK(patterns_of("id,set,f1\n11,a,0\n12,b,0\n21,a,1\n").stimuli.sets() == Sets{{0, 2}, {1}});
    const auto by_id = patterns_of("id,char,f1\n101,?,0\n12,?,0\n102,?,1\n11,?,1\n");
    CHECK(by_id.stimuli.sets() == Sets{{0, 2}, {1, 3}});
    CHECK(mentions(by_id.notes, "an id less its last digit"));
    const auto by_row = patterns_of("id,f1\n8,0\n9,0\n10,1\n11,1\n12,0\n");
    CHECK(by_row.stimuli.sets() == Sets{{0, 1, 2, 3}, {4}});
    CHECK(mentions(by_row.notes, "each four rows"));
}

TEST_CASE("comparator inputs: a spreadsheet's table of patterns reads as a clean one") {
    const auto table =
        patterns_of("My stimuli\r\n\r\nF2;ID;Frequency;F1;Set\r\n0,25;a;20;1;x\r\n;;;;\r\n");
    REQUIRE(table.stimuli.size() == 1);
    CHECK(table.stimuli[0].features == std::vector{1.0F, 0.25F});
    CHECK(table.stimuli[0].frequency == 20);
    CHECK(table.has_frequencies);
}

TEST_CASE("comparator inputs: bad patterns are refused with their place") {
    const auto error = [](const std::string& rows) {
        return error_of([&] { patterns_of("id,frequency,f1,f2\na,1,0,1\n" + rows); });
    };
    CHECK(mentions(error("b,1,0\n"), "t.csv:3:"));
    CHECK(mentions(error("b,1,0,1,1\n"), "t.csv:3:"));
    CHECK(mentions(error("b,1,NaN,1\n"), "t.csv:3:3:"));
    CHECK(mentions(error("b,1,0,inf\n"), "t.csv:3:4:"));
    CHECK(mentions(error("b,1,0,1e39\n"), "t.csv:3:4: a feature is 1e+39"));
    CHECK(mentions(error("b,0,0,1\n"), "t.csv:3: the frequency of pattern 'b' is 0"));
    CHECK(mentions(error("a,1,1,1\n"), "t.csv:3: two patterns have the id 'a'"));
    CHECK(mentions(error(",1,1,1\n"), "t.csv:3:1: the 'id' is empty"));
    CHECK(mentions(error_of([] { patterns_of("id,f1\n"); }), "no patterns"));
}

TEST_CASE("comparator inputs: weights are read in any order, and bad ones refused by line") {
    const std::string most =
        "Value;Matrix;Row;Column\n0,5;bo;0;1\n2;Wm;0;0\n-1;Wd;0;0\n0;bc;0;0\n1;Wo;0;1\n3;Wo;0;0\n";
    CHECK(weights_of(most + "0;bo;0;0\n").matrix("bo")(0, 1) == 0.5F);
    const auto error = [&](const std::string& rows) {
        return error_of([&] { weights_of(most + rows); });
    };
    CHECK(mentions(error(""), "bo has no value for row 0, column 0"));
    CHECK(mentions(error("0;bo;-1;0\n"), "t.csv:8:3:"));
    CHECK(mentions(error("0;bo;0;1\n"), "t.csv:8: bo has two values"));
    CHECK(mentions(error("2;format;0;0\n"), "t.csv:8: the weights are in format 2"));
}
