#include <algorithm>

#include "../harness.hpp"
#include "../io/tables.hpp"

namespace {

using harness::mentions;
using Numbers = std::vector<double>;

const std::string conjunction =
    "[[condition]]\ntarget = {}\ndistractors = [{colour = 'green'}, {orientation = 90}]\n";
const std::string brief = "observers = 3\npractice = 10\ntrials = 30\nset_sizes = [4, 12]\n";

struct Simulate : harness::Scratch {
    void simulate(const std::string& study, const std::string& flags = "") const {
        write("s.toml", study);
        succeed("simulate s.toml --no-plots " + flags);
    }

    [[nodiscard]] Numbers column(const std::string& file, const std::string& name) const {
        return harness::numbers_in(*this / "out" / file, name);
    }

    void check_refusal(const std::string& study, std::string_view cause) const {
        write("s.toml", study);
        CHECK(refuses("simulate s.toml", cause));
    }
};

}  // namespace

TEST_CASE_FIXTURE(Simulate, "summaries and slopes are those of the rows of trials.csv") {
    simulate(brief + conjunction);
    const Numbers rt = column("trials.csv", "rt");
    const Numbers set_size = column("trials.csv", "set_size");
    REQUIRE(rt.size() == 3 * 2 * 30);
    Numbers mean(2);
    for (std::size_t i = 0; i < rt.size(); ++i) mean[set_size[i] == 4 ? 0 : 1] += rt[i] / 90;
    CHECK(column("summary.csv", "trials") == Numbers{90, 90});
    CHECK(column("summary.csv", "rt")[0] == doctest::Approx(mean[0]));
    CHECK(column("summary.csv", "rt")[1] == doctest::Approx(mean[1]));
    CHECK(column("slopes.csv", "slope").at(0) == doctest::Approx((mean[1] - mean[0]) / 8));
    CHECK(read("out/run_study.toml") == read("s.toml"));
    CHECK(mentions(read("out/run.toml"), "seed = 1\nobservers = 3\n"));
}

TEST_CASE_FIXTURE(Simulate, "a target that looks like its distractors is found by chance") {
    simulate("trials = 5\nset_sizes = [4, 12]\n[[condition]]\ntarget = {}\ndistractors = {}",
             "--contrast none");
    CHECK(column("slopes.csv", "slope") == Numbers{12.5});
}

TEST_CASE_FIXTURE(Simulate, "every model and response meets the same displays") {
    const std::string study = "prevalence = 0.5\n" + brief + conjunction;
    const auto places = [this] {
        Numbers x = column("trials.csv", "target_x");
        std::ranges::replace_if(
            x, [](double value) { return std::isnan(value); }, -1);
        return x;
    };
    simulate(study);
    const Numbers first = places();
    std::set<Numbers> times;
    for (const char* model : {"egs", "gs2", "navalpakkam-itti", "baldwin-mozer"}) {
        for (const char* response : {"rank", "threshold", "competitive", "learned"}) {
            simulate(study, popout::text("--model ", model, " --response ", response));
            CHECK(places() == first);
            times.insert(column("trials.csv", "rt"));
        }
    }
    // The competitive response has fixed weights, so its four runs are one.
    CHECK(times.size() == 13);
}

TEST_CASE_FIXTURE(Simulate, "shards' rows together are the single run's, at any thread count") {
    const std::string study = brief + conjunction +
                              "[model]\nresponse = 'learned'\n[sweep]\nlambda = [0.1, 0.5]\n"
                              "swap_probability = [0, 0.2]\n";
    simulate(study, "--out whole --threads 1");
    simulate(study, "--out threaded --threads 5");
    simulate(study, "--out reseeded --seed 2");
    for (const int shards : {3, 5}) {
        for (int i = 1; i <= shards; ++i) simulate(study, popout::text("--shard ", i, '/', shards));
    }
    for (const char* name : {"/trials.csv", "/summary.csv", "/slopes.csv", "/repeats.csv"}) {
        const std::string whole = read(popout::text("whole", name));
        CHECK(read(popout::text("threaded", name)) == whole);
        CHECK(read(popout::text("reseeded", name)) != whole);
        for (const int shards : {3, 5}) {
            std::string joined;
            for (int i = 1; i <= shards; ++i) {
                const std::string part = read(popout::text("out/shard-", i, "-of-", shards, name));
                joined += i == 1 ? part : part.substr(part.find('\n') + 1);
            }
            CHECK(joined == whole);
        }
    }
    CHECK(refuses("simulate s.toml --shard 2/3 --out out/shard-1-of-3", "its own --out"));
    CHECK(refuses("simulate s.toml --shard 0/3", "must be i/n"));
}

TEST_CASE_FIXTURE(Simulate, "the example studies run and are plotted, and show priming") {
    for (const char* name : {"conjunction", "sweep", "streaks", "priming"}) {
        succeed(popout::text("simulate '" POPOUT_SOURCE_DIR "/examples/studies/", name,
                             ".toml' --observers 1 --summary-only"));
        CHECK(mentions(read("out/summary.svg"), "Correct RT (ms)"));
        // librsvg refuses a picture that scales anything to nothing.
        CHECK(read("out/summary.svg").find("scale(0.00)") == std::string::npos);
        std::filesystem::remove(*this / "out/summary.svg");
    }
    const Numbers rt = column("repeats.csv", "rt");
    CHECK(rt.at(0) > rt.at(1));
    CHECK(rt.at(1) > rt.at(4));
}

TEST_CASE_FIXTURE(Simulate, "repeats are reported just where a block's targets can change") {
    const auto reports_repeats = [this](const std::string& study) {
        std::filesystem::remove_all(*this / "out");
        simulate(brief + study);
        return std::filesystem::exists(*this / "out/repeats.csv");
    };
    const std::string tilted = "[[condition]]\ntarget = {orientation = 45}\ndistractors = {}\n";
    CHECK(reports_repeats(conjunction + tilted + "[[block]]"));
    CHECK(reports_repeats("mix_conditions = true\n" + conjunction + tilted));
    CHECK(reports_repeats("streak = 3\n" + tilted + "streak_spread = {orientation = 9}"));
    CHECK(!reports_repeats(conjunction + tilted));
    CHECK(!reports_repeats("mix_conditions = true\n" + conjunction + conjunction));
}

TEST_CASE_FIXTURE(Simulate, "parts of a design that do nothing are pointed out") {
    const auto said = [this](const std::string& study) {
        write("s.toml", brief + study);
        return succeed("simulate s.toml --no-plots");
    };
    const std::string two = conjunction + conjunction;
    CHECK(said("streak = 3\nmix_conditions = true\n" + two).find("note") == std::string::npos);
    CHECK(mentions(said("streak = 3\n" + two), "streak changes nothing"));
    CHECK(mentions(said(two + "[[block]]\nconditions = 'condition 1'"),
                   "no [[block]] runs 'condition 2'"));
    CHECK(mentions(said("swap_probability = 0.5\n[[condition]]\ndistractors = {colour = 2}\n"
                        "target = {spread = {orientation = 5}}"),
                   "repeats is 0 in 'condition 1'"));
}

TEST_CASE_FIXTURE(Simulate, "settings of beliefs change nothing for a rival, and a note says so") {
    simulate(brief + conjunction, "--model gs2");
    const std::string usual = read("out/trials.csv");
    for (const char* flag : {"--lambda 0.9", "--update cumulative", "--gains plug-in"}) {
        const std::string command = popout::text("simulate s.toml --no-plots ", flag);
        CHECK(succeed(command).find("no beliefs") == std::string::npos);
        CHECK(mentions(succeed(command + " --model gs2"), "uses no beliefs"));
        CHECK(read("out/trials.csv") == usual);
    }
}

TEST_CASE_FIXTURE(Simulate, "a swept value replaces the model's own") {
    simulate(brief + conjunction + "[model]\nlambda = 0.9");
    const Numbers alone = column("trials.csv", "margin");
    simulate(brief + conjunction + "[model]\nlambda = 0.1\n[sweep]\nlambda = 0.9");
    CHECK(column("trials.csv", "margin") == alone);
}

TEST_CASE_FIXTURE(Simulate, "names stay text in tables and plots") {
    write("s.toml", "title = '`touch run`<script>'\n" + brief + conjunction + "name = '=1+@a'");
    succeed("simulate s.toml");
    CHECK(mentions(read("out/summary.csv"), "\n'=1+@a,4,"));
    CHECK(mentions(read("out/summary.svg"), "`touch run`&lt;script"));
    CHECK(harness::listing(path()) == std::set<std::string>{"out", "s.toml"});
}

TEST_CASE_FIXTURE(Simulate, "a run that cannot finish says why and keeps the earlier results") {
    simulate(brief + conjunction);
    const auto names = harness::listing(*this / "out");
    const std::string kept = read("out/summary.csv");
    write("s.toml", conjunction);
    CHECK(refuses("simulate s.toml", "cannot write out/trials.csv", "ulimit -f 50;"));
    CHECK(refuses("simulate s.toml", "cannot run gnuplot", "PATH=/nowhere"));
    CHECK(refuses("simulate s.toml --out s.toml/out", "cannot write to the folder s.toml/out"));
    CHECK(refuses("simulate out/run_study.toml", "would replace an input"));
    CHECK(harness::listing(*this / "out") == names);
    CHECK(read("out/summary.csv") == kept);
}

TEST_CASE_FIXTURE(Simulate, "studies past the limits are refused at once") {
    const std::string series = " = {from = 2, to = 3, count = 1001}\n";
    check_refusal(conjunction + "[sweep]\nmu" + series + "nu" + series, "the limit is 1000000");
    check_refusal("observers = 1000001\n" + conjunction, "observers is 1000001");
    check_refusal("grid = [1025, 8]\n" + conjunction, "grid is 1025");
    check_refusal("set_sizes = 100001\n" + conjunction, "set_sizes is 100001");
    check_refusal("trials = 1e12\n" + conjunction, "--summary-only leaves it out");
    check_refusal(conjunction + "[[block]]\nrepeat = 25001", "the limit is 100000");
    check_refusal("grid = [1024, 1024]\nset_sizes = 100000\ntrials = 1e12\n" + conjunction +
                      "[[block]]\nrepeat = 100000",
                  "the number of trials in all");
    check_refusal(conjunction + "[model]\ntuning = 'circular'\nhue_channels = 4096", "4096]");
    check_refusal(std::string(20'000, 'a'), "longer than the limit");
    CHECK(refuses("simulate /dev/zero", "larger than the limit"));
}

TEST_CASE_FIXTURE(Simulate, "every command that the program lists has help with an example") {
    const std::string help = succeed("--help");
    std::istringstream lines(help.substr(help.find("Subcommands:")));
    std::set<std::string> commands;
    for (std::string line; std::getline(lines, line);) {
        if (!line.starts_with("  ") || line[2] == ' ') continue;
        const std::string name = line.substr(2, line.find(' ', 2) - 2);
        CHECK(mentions(succeed(name + " --help"), "Example:\n  popout " + name));
        commands.insert(name);
    }
    CHECK(commands.contains("replay"));
    CHECK(commands.contains("simulate"));
}
