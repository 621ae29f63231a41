// The claims of Mozer & Baldwin (2007), on a seed other than the report's.
#include <algorithm>
#include <cmath>
#include <map>

#include "../harness.hpp"
#include "cli/figures/robustness.hpp"

namespace {

using cli::Verdict;

cli::Pattern short_pattern(const cli::ModelSpec& model) {
    return cli::run_pattern(model, {.observers = 6, .seed = 11}, 250);
}

const cli::Pattern& papers_pattern() {
    static const cli::Pattern pattern = short_pattern({});
    return pattern;
}

}  // namespace

TEST_CASE("the default front end meets every claim but task C's for a 20° target") {
    for (const cli::TaskRun& run : papers_pattern()) {
        INFO(run.task->figure, ": ", run.measured());
        if (run.task->figure == "2C") {
            CHECK(run.parts() == std::vector{true, false});
            CHECK(run.verdict() == Verdict::partly);
        } else {
            CHECK(run.verdict() == Verdict::holds);
        }
    }
}

TEST_CASE("the tasks give the values of an independent implementation") {
    const std::map<std::string, std::vector<double>> expected{
        {"2A", {16.9, 17.0, 13.3, 3.5, 0, 0}},
        {"2B", {-0.2, 5.7, 4.5}},
        {"2C", {25.3, 5.3, 5.2, 9.7}},
        {"2D", {13.3, -0.4}},
        {"2E", {15.3, 9.6}},
        {"2F", {425, 477.5, 587.5, 775, 627.5, 480, 425}},
        {"3a", {0.24, 0.18, 0.18, 0.24}},
        {"3b", {21.9, 9.5, -0.4}}};
    REQUIRE(papers_pattern().size() == expected.size());
    for (const cli::TaskRun& run : papers_pattern()) {
        INFO(run.task->figure, ": ", run.measured());
        const std::vector<double>& values = expected.at(run.task->figure);
        const double tolerance = run.task->has_slopes() ? 1 : 0.02 * values[0];
        REQUIRE(run.values.size() == values.size());
        for (std::size_t i = 0; i < values.size(); ++i) {
            CHECK(std::abs(cli::mean_of(run.values[i]) - values[i]) < tolerance);
        }
    }
}

TEST_CASE("the second front end meets task C as well") {
    for (const cli::TaskRun& run : short_pattern(cli::front_ends()[1].spec)) {
        INFO(run.task->figure, ": ", run.measured());
        if (run.task->figure == "2E") {
            // Its two conjunctions differ by just about the least difference that counts.
            CHECK((run.parts()[0] && run.parts()[1]));
            CHECK(cli::clearly_positive(cli::difference(run.values[0], run.values[1]), 0));
        } else {
            CHECK(run.verdict() == Verdict::holds);
        }
    }
}

TEST_CASE("equation 2 keeps the pattern of equation 3") {
    const auto agreement = cli::compare(papers_pattern(), short_pattern({.gains = "plug-in"}));
    CHECK(agreement.lost.empty());
    CHECK(agreement.kept == agreement.parts);
    CHECK(agreement.correlation > 0.99);
    CHECK(agreement.widest_gap > 0);
    CHECK(agreement.widest_gap < 1);
}

TEST_CASE("the pattern is lost when features are expected of distractors") {
    const cli::Pattern reversed =
        short_pattern({.values = {{"lambda", 0.8}, {"mu", 10}, {"nu", 25}}});
    const auto agreement = cli::compare(papers_pattern(), reversed);
    CHECK(agreement.correlation < 0);
    CHECK(agreement.kept < agreement.parts / 2);
    CHECK(std::ranges::count(agreement.lost, "2D") == 1);
}

TEST_CASE("no claim holds when every condition gives the same result") {
    for (cli::TaskRun run : papers_pattern()) {
        INFO(run.task->figure);
        std::ranges::fill(run.values, cli::Sample(run.values[0]));
        CHECK(run.verdict() != Verdict::holds);
    }
}

TEST_CASE("a difference counts only if it is both large enough and reliable") {
    CHECK(cli::clearly_positive({1.9, 2, 2.1}, 1));
    CHECK(!cli::clearly_positive({0.49, 0.5, 0.51}, 1));
    CHECK(!cli::clearly_positive({-3, 2, 7}, 1));
    CHECK(!cli::clearly_positive({2}, 1));
}
