// What replay computes.
#include <algorithm>
#include <cmath>

#include "../harness.hpp"
#include "../io/tables.hpp"

namespace {

using harness::mentions;
using harness::numbers_in;
using harness::Scratch;
using Numbers = std::vector<double>;

const std::string example = "'" POPOUT_SOURCE_DIR "/examples/studies/items.csv'";

/// Equation 3 for one channel, as the paper writes it.
double equation_3(double f, double alpha0, double beta0, double alpha1, double beta1) {
    const auto term = [f](double a, double b) {
        return (a + b - 1) * (a + b - 2) / ((a - 1) * (b - 1)) * f * f -
               2 * (a + b - 1) / (b - 1) * f + a / (b - 1);
    };
    return term(alpha0, beta0) - term(alpha1, beta1);
}

/// Trials `first` to `last` of a conjunction search, for each subject.
std::string conjunctions(int first, int last, const std::string& subjects) {
    std::string csv = "subject,trial,target,x,y,orientation,colour\n";
    for (const char subject : subjects) {
        for (int trial = first; trial <= last; ++trial) {
            for (int item = trial % 3 == 0 ? 1 : 0; item < 6; ++item) {
                csv +=
                    popout::text(subject, ',', trial, item == 0 ? ",1," : ",0,", (item + trial) % 6,
                                 ',', item * trial % 4, item > 2 ? ",90," : ",0,",
                                 item == 1 || item == 2 ? "green\n" : "red\n");
            }
        }
    }
    return csv;
}

}  // namespace

TEST_CASE("replay scores by equation 3 and learns by equation 5, for each subject apart") {
    const Scratch scratch;
    scratch.write("t.csv",
                  "subject,trial,target,f1,note\n"
                  "a,1,1,0.9,\"x, y\"\na,1,0,0.2,\nb,1,1,0.9,\na,2,0,0.5,=1+1\n");
    scratch.succeed("replay t.csv --lambda 0.5");
    const Numbers saliency = numbers_in(scratch / "out/items.csv", "saliency");
    REQUIRE(saliency.size() == 4);
    CHECK(saliency[0] == doctest::Approx(equation_3(0.9, 10, 25, 25, 10)));
    CHECK(saliency[1] == doctest::Approx(equation_3(0.2, 10, 25, 25, 10)));
    CHECK(saliency[2] == saliency[0]);
    CHECK(saliency[3] == doctest::Approx(equation_3(0.5, 10.1, 25.4, 25.45, 10.05)));
    CHECK(mentions(scratch.read("out/items.csv"), "f1,note,saliency,rank\na,1,1,0.9,\"x, y\","));
    CHECK(mentions(scratch.read("out/items.csv"), "a,2,0,0.5,'=1+1,"));
    CHECK(scratch.read("out/trials.csv").starts_with("subject,trial,set_size,present,answer,rt,"));
    CHECK(mentions(scratch.read("out/run.toml"), "lambda = 0.5\n"));
}

TEST_CASE("replay matches the cases that were computed apart from the project") {
    const std::filesystem::path cases = POPOUT_SHARED_DIR "/cases";
    if (!std::filesystem::exists(cases)) {
        MESSAGE("skipped: there is no ", cases.string());
        return;
    }
    const Scratch scratch;
    const auto column = [&](const char* name) {
        return numbers_in(scratch / "out/items.csv", name);
    };
    for (const char* name : {"activations_3.csv", "activations_8.csv", "bars_8x8.csv"}) {
        scratch.succeed(popout::text("replay '", (cases / name).string(), '\''));
        CHECK(column("rank") == column("expected_rank"));
        CHECK(std::ranges::equal(column("saliency"), column("expected_saliency"),
                                 [](double a, double b) { return std::abs(a - b) < 1e-3; }));
    }
}

TEST_CASE("no target, one item, several targets, ties and an empty display are defined") {
    const Scratch scratch;
    scratch.write("t.csv",
                  "trial,target,f1\n1,0,0.1\n1,0,0.2\n2,1,0.5\n3,0,0.9\n3,1,0.2\n3,1,0.6\n"
                  "4,1,0.5\n4,0,0.5\n5,0,\n");
    const auto column = [&](const char* name) {
        return numbers_in(scratch / "out/trials.csv", name);
    };
    scratch.succeed("replay t.csv");
    CHECK(column("answer") == Numbers{0, 1, 1, 1, 0});
    CHECK(column("rt") == Numbers{450, 425, 450, 437.5, 400});
    CHECK(scratch.read("out/items.csv").ends_with("5,0,,NA,NA\n"));

    for (const char* model : {"egs", "gs2", "navalpakkam-itti", "baldwin-mozer"}) {
        for (const char* response : {"rank", "threshold", "competitive", "learned"}) {
            scratch.succeed(popout::text("replay t.csv --model ", model, " --response ", response));
            CHECK(column("set_size") == Numbers{2, 1, 3, 2, 0});
            CHECK(column("targets") == Numbers{0, 1, 2, 1, 0});
            CHECK(std::ranges::all_of(column("rt"), [](double rt) { return rt > 200; }));
        }
    }
}

TEST_CASE("a subject's results depend on the seed, but not on threads or other subjects") {
    const Scratch scratch;
    scratch.write("abc.csv", conjunctions(1, 9, "abc"));
    scratch.write("c.csv", conjunctions(1, 9, "c"));
    const auto trials = [&](const char* arguments) {
        scratch.succeed(popout::text("replay --model gs2 --response threshold ", arguments));
        const std::string csv = scratch.read("out/trials.csv");
        return csv.substr(csv.find('\n'));
    };
    const std::string all = trials("abc.csv --threads 1");
    CHECK(trials("abc.csv --threads 3") == all);
    CHECK(all.ends_with(trials("c.csv")));
    CHECK(trials("abc.csv --seed 2") != all);
}

TEST_CASE("saved observers carry on exactly") {
    const Scratch scratch;
    scratch.write("whole.csv", conjunctions(1, 12, "a/"));
    scratch.write("first.csv", conjunctions(1, 6, "a/"));
    scratch.write("rest.csv", conjunctions(7, 12, "a/"));
    const std::string model = " --response learned --locations learned --lambda 0.1";
    scratch.succeed("replay whole.csv --out whole --save-observer" + model);
    scratch.succeed("replay first.csv --out first --save-observer" + model);
    scratch.succeed("replay rest.csv --save-observer --load-observer first --study first/run.toml");
    for (const std::string name : {"observer-a.txt", "observer-%2F.txt"}) {
        CHECK(scratch.read("out/" + name).starts_with("popout-observer 1\n"));
        CHECK(scratch.read("out/" + name) == scratch.read("whole/" + name));
    }
    const Numbers rest = numbers_in(scratch / "out/trials.csv", "rt");
    CHECK(rest.back() == numbers_in(scratch / "whole/trials.csv", "rt").back());
    CHECK(scratch.refuses("replay rest.csv --load-observer first", "needs the policies"));
    CHECK(
        scratch.refuses("replay rest.csv --load-observer first --save-observer --out first" + model,
                        "would replace an input"));
}

TEST_CASE("the gains that --explain shows add up to each item's saliency") {
    const Scratch scratch;
    scratch.succeed("replay --explain 4 " + example);
    const Numbers on = numbers_in(scratch / "out/explain_gains.csv", "on");
    const Numbers off = numbers_in(scratch / "out/explain_gains.csv", "off");
    Numbers left = numbers_in(scratch / "out/explain_items.csv", "saliency");
    REQUIRE(left.size() == 9);
    std::size_t channel = 0;
    for (const char* name :
         {"steep", "shallow", "left", "right", "red", "yellow", "green", "blue"}) {
        const Numbers f = numbers_in(scratch / "out/explain_items.csv", name);
        for (std::size_t i = 0; i < left.size(); ++i) {
            left[i] -= on[channel] * f[i] * f[i] + off[channel] * (1 - f[i]) * (1 - f[i]);
        }
        ++channel;
    }
    for (const double rest : left) CHECK(std::abs(rest) < 1e-4);
    CHECK(mentions(scratch.read("out/explain.svg"), "Trial '4'"));
    CHECK(mentions(scratch.succeed("replay " + example), "explain.svg is from an earlier run"));
}

TEST_CASE("a subject's name stays text in the picture, whatever its encoding") {
    const Scratch scratch;
    scratch.write("t.csv", "subject,trial,target,f1\nZo\xeb `touch run`<b>,1,1,0.5\n");
    scratch.succeed("replay t.csv --explain 1 --model gs2");
    CHECK(mentions(scratch.read("out/explain.svg"), "Zo? `touch run`&lt;b"));
    CHECK(harness::listing(scratch.path()) == std::set<std::string>{"out", "t.csv"});
}
