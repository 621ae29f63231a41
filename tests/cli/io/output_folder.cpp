#include "cli/io/output_folder.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "../harness.hpp"
#include "cli/io/interrupt.hpp"

namespace {

using harness::error_of;
using harness::listing;
using harness::mentions;
using Listing = std::set<std::string>;

/// A folder that holds the result of an earlier run.
struct EarlierRun {
    EarlierRun() { scratch.write("out/a.csv", "earlier"); }

    void check_untouched() const {
        CHECK(listing(folder) == Listing{"a.csv"});
        CHECK(scratch.read("out/a.csv") == "earlier");
    }

    /// Runs the job in a child process that handles signals as the program does. Returns its wait
    /// status, and leaves what it said or threw in the file "said".
    template <class Job>
    int in_child(Job job) const {
        std::fflush(nullptr);
        const pid_t child = fork();
        if (child == 0) {
            if (std::freopen((scratch / "said").c_str(), "w", stderr) == nullptr) _exit(1);
            std::setbuf(stderr, nullptr);
            std::signal(SIGINT, SIG_DFL);
            cli::stop_cleanly_on_signals();
            std::fputs(error_of(job).c_str(), stderr);
            _exit(0);
        }
        int status = 0;
        waitpid(child, &status, 0);
        return status;
    }

    harness::Scratch scratch;
    std::filesystem::path folder = scratch / "out";
};

}  // namespace

TEST_CASE_FIXTURE(EarlierRun, "results appear together at the commit") {
    {
        cli::OutputFolder out(folder);
        out.write("a.csv", "new");
        out.open("b.csv").write("also new");
        CHECK(scratch.read("out/a.csv") == "earlier");
        CHECK(!std::filesystem::exists(folder / "b.csv"));
        out.commit();
    }
    CHECK(listing(folder) == Listing{"a.csv", "b.csv"});
    CHECK(scratch.read("out/a.csv") == "new");
    CHECK(scratch.read("out/b.csv") == "also new");
}

TEST_CASE_FIXTURE(EarlierRun, "a run that is abandoned leaves nothing") {
    cli::OutputFolder(folder).write("a.csv", "new");
    check_untouched();
}

TEST_CASE_FIXTURE(EarlierRun, "a commit that fails midway is undone") {
    {
        cli::OutputFolder out(folder);
        out.write("a.csv", "new");
        out.write("b.csv", "new");
        std::filesystem::remove(folder / *listing(folder).begin() / "b.csv");
        CHECK(mentions(error_of([&] { out.commit(); }), "cannot replace the results"));
    }
    check_untouched();
}

TEST_CASE_FIXTURE(EarlierRun, "no result replaces an input, under any of its names") {
    std::filesystem::create_symlink(folder / "a.csv", scratch / "link.csv");
    for (const char* input : {"out/a.csv", "out/../out/a.csv", "link.csv", "out"}) {
        cli::OutputFolder out(folder, {scratch / input});
        CHECK(mentions(error_of([&] { out.write("a.csv", ""); }), "would replace an input"));
    }
    {
        cli::OutputFolder out(folder);
        out.write("a.csv", "new");
        out.protect(folder / "a.csv");
        CHECK(mentions(error_of([&] { out.commit(); }), "would replace an input"));
    }
    check_untouched();
}

TEST_CASE_FIXTURE(EarlierRun, "places that cannot be written are refused by name") {
    CHECK(mentions(error_of([&] { cli::OutputFolder(folder / "a.csv" / "below"); }),
                   "cannot write to the folder"));
    cli::OutputFolder out(scratch.path());
    CHECK(mentions(error_of([&] { out.open("out"); }), "it is a folder"));
    CHECK(mentions(error_of([&] { out.open("../a"); }), "cannot be the name"));
    out.write("b", "");
    CHECK(mentions(error_of([&] { out.open("b"); }), "both named"));
}

TEST_CASE_FIXTURE(EarlierRun, "running out of space keeps the earlier results") {
    const int status = in_child([this] {
        const rlimit space{1000, 1000};
        setrlimit(RLIMIT_FSIZE, &space);
        cli::OutputFolder out(folder);
        out.open("a.csv").write(std::string(2000, 'x'));
        out.commit();
    });
    CHECK(WIFEXITED(status));
    CHECK(mentions(scratch.read("said"), "out/a.csv: File too large"));
    check_untouched();
}

TEST_CASE_FIXTURE(EarlierRun, "Ctrl-C keeps the earlier results") {
    const int status = in_child([this] {
        cli::OutputFolder out(folder);
        out.write("a.csv", "new");
        kill(getpid(), SIGINT);
        sleep(60);  // NOLINT(concurrency-mt-unsafe)
    });
    CHECK((WIFSIGNALED(status) && WTERMSIG(status) == SIGINT));
    CHECK(mentions(scratch.read("said"), "interrupted"));
    check_untouched();
}
