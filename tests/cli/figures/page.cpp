#include <algorithm>

#include "../harness.hpp"
#include "cli/figures/sections.hpp"

namespace {

void write_tasks(const std::filesystem::path& folder, std::size_t threads) {
    cli::OutputFolder out(folder);
    cli::Report report(out, "tasks");
    cli::report_tasks(report, {.observers = 2, .seed = 3, .threads = threads});
    report.finish();
    out.commit();
}

}  // namespace

TEST_CASE("figures 2 and 3 each have a CSV and an SVG, the same at any thread count") {
    const harness::Scratch scratch;
    write_tasks(scratch / "one", 1);
    write_tasks(scratch / "two", 2);
    CHECK(scratch.read("one/report.html") == scratch.read("two/report.html"));

    const auto rows = [&](const std::string& file) {
        return std::ranges::count(scratch.read("one/" + file), '\n') - 1;
    };
    // Models × points.
    for (const auto& [figure, points] : {std::pair{"2a", 3 * 6},
                                         {"2b", 3 * 12},
                                         {"2c", 3 * 16},
                                         {"2d", 3 * 8},
                                         {"2e", 3 * 8},
                                         {"2f", 3 * 7},
                                         {"3a", 2 * 4},
                                         {"3b", 3 * 12}}) {
        const std::string name = std::string("figure_") + figure;
        CHECK(rows(name + ".csv") == points);
        CHECK(harness::mentions(scratch.read("one/" + name + ".svg"), "EGS, second front end"));
    }
    CHECK(rows("claims.csv") == 3 * 7 + 2);
    CHECK(scratch.read("one/figure_2b.csv").starts_with("model,condition,set_size,rt,low,high\n"));
}
