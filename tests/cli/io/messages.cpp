// The small pieces that the program's messages are made of.
#include "../harness.hpp"
#include "cli/io/names.hpp"
#include "cli/io/numbers.hpp"
#include "cli/io/paper_studies.hpp"
#include "cli/io/progress.hpp"
#include "popout/detail/threads.hpp"
#include "popout/version.hpp"

TEST_CASE("a misspelt name gets the nearest suggestion, and a strange one gets none") {
    const std::vector<std::string> known{"lambda", "set_sizes", "seed", "mu"};
    CHECK(cli::suggestion("lamdba", known) == "; did you mean 'lambda'?");
    CHECK(cli::suggestion("SetSize", known) == "; did you mean 'set_sizes'?");
    CHECK(cli::suggestion("sed", known) == "; did you mean 'seed'?");
    CHECK(cli::suggestion("prevalence", known).empty());
}

TEST_CASE("users' text in a message is short and on one line") {
    CHECK(cli::quote("a\nb") == "'a b'");
    CHECK(cli::quote(std::string(59, 'x') + "é") == '\'' + std::string(59, 'x') + "...'");
}

TEST_CASE("numbers are rounded for people") {
    CHECK(cli::fixed(-2.36, 1) == "-2.4");
    CHECK(cli::fixed(-0.04, 1) == "0.0");
    CHECK(cli::fixed(1e3, 0) == "1000");
}

TEST_CASE("progress counts steps from many threads") {
    std::ostringstream log;
    {
        cli::Progress progress("observers", 1000, log, false);
        popout::parallel_for(1000, 4, [&](std::size_t) { progress.advance(); });
    }
    CHECK(harness::mentions(log.str(), "observers: 1000/1000"));
}

TEST_CASE("the embedded studies are the files in examples/studies/paper") {
    const std::filesystem::path folder = POPOUT_SOURCE_DIR "/examples/studies/paper";
    for (const auto& [name, contents] : cli::paper_studies()) {
        CHECK(contents == harness::read_file(folder / popout::text(name, ".toml")));
    }
    CHECK(
        harness::mentions(harness::error_of([] { cli::paper_study("z"); }), "no study named 'z'"));
}

TEST_CASE("the program, the citation and the changelog agree on the version") {
    const std::string version = popout::version();
    CHECK(harness::mentions(harness::Scratch().run("--version").output, "popout " + version));
    CHECK(harness::mentions(harness::read_file(POPOUT_SOURCE_DIR "/CITATION.cff"),
                            "version: " + version));
    CHECK(
        harness::mentions(harness::read_file(POPOUT_SOURCE_DIR "/CHANGELOG.md"), "## " + version));
}
