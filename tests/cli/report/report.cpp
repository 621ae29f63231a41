#include "cli/report/report.hpp"

#include <cmath>

#include "../harness.hpp"

namespace {

using cli::Mark;
using cli::Verdict;
using harness::error_of;
using harness::mentions;

std::size_t occurrences(const std::string& text, std::string_view part) {
    std::size_t count = 0;
    for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
    return count;
}

cli::Panel chart(const std::string& label, Mark mark = Mark::line_points) {
    return {.series = {{.label = label, .y = {1, 2}, .low = {0, 1}, .high = {2, 3}, .mark = mark}}};
}

}  // namespace

TEST_CASE("every mark is drawn, also with gaps, one value or none") {
    cli::Figure figure;
    for (const Mark mark :
         {Mark::line_points, Mark::points, Mark::line, Mark::bars, Mark::scatter}) {
        cli::Panel panel = chart("", mark);
        CHECK(mentions(cli::render_svg({.panels = {panel}}), "  0, 114, 178"));
        for (const auto& y :
             std::vector<std::vector<double>>{{}, {0}, {NAN}, {1, INFINITY, 1e30}}) {
            for (const bool log : {false, true}) {
                figure.panels.push_back({.y = {.log = log}, .series = {{.y = y, .mark = mark}}});
            }
        }
    }
    CHECK(mentions(cli::render_svg(figure), "</svg>"));
    const cli::Panel ragged{.series = {{.label = "a", .x = {1}, .y = {1, 2}}}};
    CHECK(mentions(error_of([&] { cli::render_svg({.panels = {ragged}}); }), "different lengths"));
}

TEST_CASE("a solid line's sample in the legend takes no dashes from the one before it") {
    const auto dashed_paths = [](const std::string& absent, const std::string& present) {
        const cli::Panel panel{
            .series = {{.label = absent, .y = {1, 2}, .dashed = true, .colour = 0},
                       {.label = present, .y = {2, 3}, .colour = 0}}};
        return occurrences(cli::render_svg({.panels = {panel}}), "dasharray='5");
    };
    CHECK(dashed_paths("", "") > 0);
    CHECK(dashed_paths("absent", "present") == dashed_paths("", ""));
}

TEST_CASE("panels share a legend only if their series agree") {
    CHECK(occurrences(cli::render_svg({.panels = {chart("model"), chart("model")}}), ">model<") ==
          1);
    const auto svg = cli::render_svg({.panels = {chart("model"), chart("model"), chart("data")}});
    CHECK(occurrences(svg, ">model<") == 2);
    CHECK(occurrences(svg, ">data<") == 1);
}

TEST_CASE("users' text stays text everywhere in a figure") {
    const harness::Scratch scratch;
    const std::string label = "`touch " + (scratch / "ran").string() + "` @a \"'1\\n 5%d x_1^2 é";
    cli::Panel panel = chart(label);
    panel.title = label;
    panel.x = {.label = label, .categories = {"<script>&"}};
    panel.y.categories = {label};
    const cli::Panel display{.display = {{.colour = label, .label = label, .ringed = true}}};
    const std::string svg = cli::render_svg({.panels = {panel, display}});
    CHECK(!std::filesystem::exists(scratch / "ran"));
    CHECK(occurrences(svg, label) == 5);
    CHECK(mentions(svg, "&lt;script>&amp;"));
}

TEST_CASE("a missing gnuplot is named") {
    // NOLINTBEGIN(concurrency-mt-unsafe)
    const std::string path = std::getenv("PATH");
    setenv("PATH", harness::Scratch().path().c_str(), 1);
    const std::string error = error_of(cli::require_gnuplot);
    setenv("PATH", path.c_str(), 1);
    // NOLINTEND(concurrency-mt-unsafe)
    CHECK(mentions(error, "cannot run gnuplot"));
}

TEST_CASE("a report holds its figures, and its claims also go to claims.csv") {
    const harness::Scratch scratch;
    cli::OutputFolder out(scratch.path());
    const std::string markup = "<script>";
    cli::Report report(out, markup, markup);
    report.section(markup);
    report.paragraph(markup);
    report.figure("slopes", {.panels = {chart("model")}}, markup);
    report.table({markup}, {{{markup, Verdict::partly}}});
    report.claim({"A", "flat, fast", cli::verdict_of(2, 2), "-0.1"});
    report.claim({"A", markup, cli::verdict_of(1, 2), "1 of 2"});
    report.claim({"B", "reverses", cli::verdict_of(0, 2), "48%"});
    report.finish();
    out.commit();

    const std::string page = scratch.read("report.html");
    CHECK(occurrences(page, markup) == 0);
    CHECK(occurrences(page, "<svg") == 1);
    CHECK(occurrences(page, "<table>") == 2);
    CHECK(mentions(page, "<td class='fails'>fails"));
    CHECK(mentions(scratch.read("slopes.svg"), "model"));
    CHECK(scratch.read("claims.csv") ==
          "paper,claim,verdict,measured\nA,\"flat, fast\",holds,-0.1\nA,<script>,partly,1 of 2\n"
          "B,reverses,fails,48%\n");
}
