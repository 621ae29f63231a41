// popout comparator, run as a user would.
#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "cli/harness.hpp"
#include "cli/io/table_reader.hpp"

using harness::mentions;
using harness::Scratch;
using popout::text;

namespace {

using Record = std::map<std::string, std::string>;

std::vector<Record> records_of(const std::filesystem::path& file, const std::string& column) {
    cli::TableReader table(file, {{column}});
    std::vector<Record> records;
    while (table.next()) {
        Record& record = records.emplace_back();
        for (std::size_t i = 0; i < table.header().size(); ++i)
            record[table.header()[i]] = table.text({i});
    }
    return records;
}

void train(const Scratch& scratch, const std::string& flags) {
    const auto [status, output] = scratch.run("comparator " + flags);
    REQUIRE_MESSAGE(status == 0, output);
}

}  // namespace

TEST_CASE("comparator command: both gradients agree with LENS and with automatic differentiation") {
    const auto cases = std::filesystem::path(POPOUT_SHARED_DIR) / "cases" / "comparator";
    if (!std::filesystem::exists(cases)) {
        MESSAGE("skipped: there is no ", cases.string());
        return;
    }
    const Scratch scratch;
    const auto expected = records_of(cases / "expected.csv", "sample");
    for (const auto& [column, flags] :
         Record{{"match_before", "--updates 0"},
                {"match_after_lens", "--updates 20"},
                {"match_after_exact", "--updates 20 --gradient exact"}}) {
        train(scratch, text("--patterns ", cases.string(), "/patterns.csv --weights ",
                            cases.string(), "/initial_weights.csv ", flags));
        std::map<std::string, double> matches;
        for (Record& pair : records_of(scratch / "out/pairs.csv", "match")) {
            matches[pair["sample"] + '/' + pair["candidate"]] = std::stod(pair["match"]);
        }
        REQUIRE(matches.size() == expected.size());
        double worst = 0;
        for (const Record& pair : expected) {
            const double match = matches.at(pair.at("sample") + '/' + pair.at("candidate"));
            worst = std::max(worst, std::abs(match - std::stod(pair.at(column))));
        }
        CHECK(worst < 2e-5);
    }
}

TEST_CASE(
    "comparator command: a seed's results depend on neither the threads nor the other seeds") {
    const Scratch scratch;
    train(scratch, "--updates 100 --seeds 3 --threads 1 --out one");
    train(scratch, "--updates 100 --seeds 3 --threads 3 --out three");
    for (const std::string& name : harness::listing(scratch / "one")) {
        CHECK_MESSAGE(scratch.read("one/" + name) == scratch.read("three/" + name), name);
    }
    train(scratch, "--updates 100 --seed 3 --seeds 1 --out last");
    const auto all = records_of(scratch / "one/pairs.csv", "match");
    REQUIRE(all.size() == 3 * 256);
    CHECK(std::ranges::equal(std::span(all).last(256),
                             records_of(scratch / "last/pairs.csv", "match")));

    // Figure 5's last point is the mean of the seeds' curves.
    double sum = 0;
    for (Record& row : records_of(scratch / "one/curves.csv", "group")) {
        if (row["group"] == "frequent" && row["updates"] == "100") sum += std::stod(row["target"]);
    }
    Record plotted = records_of(scratch / "one/comparator_figure5.csv", "mean").at(2);
    CHECK(text(plotted["panel"], ' ', plotted["series"], ' ', plotted["updates"]) ==
          "Targets high frequency 100");
    CHECK(std::stod(plotted["mean"]) == doctest::Approx(sum / 3));

    // The frequency effect is the mean of a seed's three records.
    double effect = 0;
    for (Record& row : records_of(scratch / "last/curves.csv", "group")) {
        if (row["group"] == "frequent") effect += std::stod(row["absent"]) / 3;
        if (row["group"] == "rare") effect -= std::stod(row["absent"]) / 3;
    }
    Record found = records_of(scratch / "last/seeds.csv", "seed").at(0);
    CHECK(std::abs(std::stod(found["absent_effect"]) - effect) < 1e-7);
}

TEST_CASE("comparator command: a training resumed from its files equals an uninterrupted one") {
    const Scratch scratch;
    train(scratch, "--seeds 1 --updates 60 --out whole");
    train(scratch, "--seeds 1 --updates 25 --out start");
    const std::string resume =
        "--patterns start/stimuli.csv --weights start/weights.csv --updates 35";
    train(scratch, resume + " --out rest");
    CHECK(scratch.read("rest/weights.csv") == scratch.read("whole/weights.csv"));
    CHECK(scratch.read("rest/pairs.csv") == scratch.read("whole/pairs.csv"));

    const std::string saved = scratch.read("start/weights.csv");
    CHECK(scratch.run("comparator " + resume + " --out start").status == 1);
    CHECK(scratch.read("start/weights.csv") == saved);

    CHECK(mentions(scratch.run("comparator " + resume + " --hidden 14-10").output,
                   "start/weights.csv:18: W1 has no row 0, column 14"));
    scratch.write("start/weights.csv", saved.substr(0, saved.find("velocity_")));
    CHECK(mentions(scratch.run("comparator " + resume).output, "cut short"));
}

TEST_CASE("comparator command: a training that diverges is counted and kept") {
    const Scratch scratch;
    const auto [status, output] =
        scratch.run("comparator --seeds 2 --updates 300 --optimiser plain --rate 1e6");
    CHECK(status == 0);
    CHECK(mentions(output, "2 of 2 trainings diverged"));
    CHECK(mentions(scratch.read("out/claims.csv"), "2 diverged"));
    CHECK(records_of(scratch / "out/pairs.csv", "match").size() == 2 * 256);
    for (Record& seed : records_of(scratch / "out/seeds.csv", "seed"))
        CHECK(seed["diverged"] == "1");
}

TEST_CASE("comparator command: a sweep crosses its readings, and confirms on fresh seeds") {
    const Scratch scratch;
    scratch.write("readings.csv", "reading,hidden,rate\nusual,,\nflat,none,0.02\n");
    train(
        scratch,
        "--readings readings.csv --sweep gradient=lens,exact --updates 300 --seeds 2 --confirm 3");
    auto rows = records_of(scratch / "out/sweep.csv", "reading");
    REQUIRE(rows.size() == 5);
    CHECK(rows[3]["reading"] == "flat, gradient=exact");
    CHECK(text(rows[4]["confirmation"], ' ', rows[4]["first_seed"], ' ', rows[4]["seeds"]) ==
          "1 3 3");
    CHECK(mentions(scratch.read("out/sweep.svg"), "flat, gradient=exact"));

    train(scratch,
          "--hidden none --rate 0.02 --gradient exact --updates 300 --seeds 2 --out alone");
    auto seeds = records_of(scratch / "alone/seeds.csv", "seed");
    CHECK(2 * std::stod(rows[3]["accuracy"]) ==
          doctest::Approx(std::stod(seeds.at(0)["accuracy"]) + std::stod(seeds.at(1)["accuracy"]))
              .epsilon(1e-12));
}

TEST_CASE("comparator command: a sweep gives no verdict on a training too short to reverse") {
    const Scratch scratch;
    CHECK(mentions(scratch.succeed("comparator --sweep updates=200,250 --seeds 1"), "6 records"));
    auto rows = records_of(scratch / "out/sweep.csv", "reading");
    CHECK(rows.at(0)["verdict"] == "NA");
    CHECK(rows.at(1)["verdict"] == "fails");
}

TEST_CASE("comparator command: what cannot be trained is refused at once, with nothing written") {
    const Scratch scratch;
    scratch.write("three.csv", "id,set,f1\na,s,0\nb,s,1\nc,s,0.5\n");
    for (const auto& [flags, message] : Record{
             {"--patterns three.csv", "three.csv: set 's' has 3 patterns, but arrays of 3 need"},
             {"--patterns absent.csv", "absent.csv"},
             {"--gradient exakt", "did you mean 'exact'"},
             {"--updates -1", "must be a whole number"},
             {"--seeds 0", "--seeds is 0"},
             {"--seeds 1000000", "--seeds is 1000000"},
             {"--sets 25000 --comparison 10000", "the limit is 1 GB"},
             {"--updates 1e9 --record-every 1", "raise record-every"},
             {"--confirm 5", "needs --sweep"},
             {"--sweep gradient", "must be like"},
             {"--sweep rate=0.1,fast", "'fast'"},
             {"--sweep sets=16,1 --arrays experiment", "reading 'sets=1': pattern '11' needs 2"}}) {
        const auto [status, output] = scratch.run("comparator " + flags);
        CHECK(status == 1);
        CHECK(mentions(output, message));
        CHECK((!std::filesystem::exists(scratch / "out") ||
               harness::listing(scratch / "out").empty()));
    }
}
