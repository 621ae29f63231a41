#include "cli/study/study.hpp"

#include "../harness.hpp"

namespace {

const std::string pop_out = "[[condition]]\ntarget = {}\ndistractors = [{colour = 'green'}]\n";

void check_study_refused(const std::string& toml, std::string_view cause) {
    CHECK(harness::mentions(harness::error_of([&] { cli::parse_study(toml, "s.toml"); }), cause));
}

}  // namespace

TEST_CASE("every key of a design reaches the library") {
    const cli::Study study = cli::parse_study(R"(
        Observers = 3
        seed = 9
        grid = [6, 5]
        free_positions = true
        set_sizes = [4, 8]
        prevalence = 0.25
        practice = 7
        trials = 11
        streak = [2, 5]
        swap_probability = 0.1
        [items]
        bar = { color = "Blue", orientation = 30 }
        [[condition]]
        name = "one"
        target = { item = "bar", size = "small", spread = { orientation = 2 } }
        distractors = [{ item = "bar", count = 2 }, { hue = 90, proportion = 3 }]
        streak_spread = { orientation = 90, distribution = "uniform" }
        target_places = [[1, 2]]
        [[block]]
        repeat = 2
        [[block]]
        conditions = ["one"]
        set_sizes = 5
        prevalence = 1
        fresh = true)",
                                              "s.toml");
    const popout::Design& design = study.design;
    CHECK(study.observers == 3);
    CHECK(study.seed == 9);
    CHECK(study.model.with_size);
    CHECK(design.grid == popout::Grid{6, 5, true});
    CHECK(design.set_sizes == std::vector<std::size_t>{4, 8});
    CHECK(std::tuple(design.prevalence, design.swap_probability) == std::tuple(0.25, 0.1));
    CHECK(std::vector{design.practice, design.trials, design.streak.shortest,
                      design.streak.longest} == std::vector<std::size_t>{7, 11, 2, 5});
    const popout::Condition expected{
        .name = "one",
        .target = {30, popout::blue, popout::small},
        .distractors = {{.item = {30, popout::blue}, .count = 2}, {{0, popout::yellow}, 3}},
        .target_variation = {.orientation = 2},
        .streak_variation = {.orientation = 90, .distribution = popout::Distribution::uniform},
        .target_places = {{1, 2}}};
    CHECK(design.conditions == std::vector{expected});
    REQUIRE(design.blocks.size() == 3);
    CHECK(!design.blocks[1].fresh);
    CHECK(design.blocks[2].fresh);
    CHECK(design.blocks[2].prevalence == 1.0);
    CHECK(design.blocks[2].set_sizes == std::vector<std::size_t>{5});
}

TEST_CASE("a sweep is every combination, with the last axis changing fastest") {
    const cli::Sweep sweep = cli::parse_study(pop_out + R"([sweep]
        mu = { from = 2, to = 200, count = 3, log = true }
        lambda = { from = 0.1, to = 0.4, count = 4 })",
                                              "s.toml")
                                 .sweep;
    CHECK(sweep.size() == 12);
    CHECK(sweep.values(6) == std::vector{20.0, 0.3});
}

TEST_CASE("the command line wins over the study, and says what it set aside") {
    const cli::Study study = cli::parse_study(
        pop_out + "[model]\nresponse = 'learned'\nspeedup = 1\nmu = 9\n[sweep]\nnu = [2, 3]\n",
        "s.toml", {.policies = {"", "rank"}, .assignments = {"mu=30", "nu=4"}});
    CHECK(study.model.response == "rank");
    CHECK(cli::names_of(study.model.values) == std::vector<std::string>{"mu", "nu"});
    CHECK(study.model.values[0].value == 30);
    CHECK(study.sweep.axes.empty());
    CHECK(study.notes.size() == 2);
}

TEST_CASE("a misspelt name is refused with its place and the nearest") {
    check_study_refused("trails = 3", "s.toml:1:1: unknown key 'trails'; did you mean 'trials'?");
    check_study_refused("[model]\n lamda = 1", "s.toml:2:2: unknown key 'lamda' in model; did you");
    check_study_refused("[model]\nresponse = 'lerned'", "did you mean 'learned'?");
    check_study_refused("[sweep]\nprevalance = [1]", "did you mean 'prevalence'?");
    check_study_refused("[items]\nbar = {}\n[[condition]]\ntarget = 'bra'", "did you mean 'bar'?");
    check_study_refused(pop_out + "[[block]]\nconditions = 'condition 2'", "mean 'condition 1'?");
    check_study_refused(pop_out + "trials = 5", "s.toml:4:1: trials is no key of condition; move");
}

TEST_CASE("a study that cannot be what was meant is refused") {
    check_study_refused("trials = ", "s.toml:1:");
    check_study_refused("format = 2", "a newer popout is needed");
    check_study_refused("trials = 2.5", "must be a whole number");
    check_study_refused("prevalence = nan", "s.toml:1:1: prevalence is nan");
    check_study_refused("trials = 5\nTrials = 6", "'Trials' repeats 'trials'");
    check_study_refused("set_sizes = [65]", "does not fit in the 64 cells");
    check_study_refused("[model]\nmu = 1", "s.toml:2:1: mu is 1, but must be in (1,");
    check_study_refused("[[condition]]\ntarget = {hue = 300}\ndistractors = {}", "circular tuning");
    check_study_refused(pop_out + "[model]\ntuning = 'circular'\nhue_channels = 0",
                        "differ only in colour");
    check_study_refused(pop_out + "[[block]]\nprevalence = 1\n[sweep]\nprevalence = [0.5]",
                        "would change nothing");
}
