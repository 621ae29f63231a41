#include "cli/io/csv_writer.hpp"

#include <limits>

#include "../harness.hpp"
#include "tables.hpp"

namespace {

/// The row that a writer makes of the cells.
template <class... Cells>
std::string written(const Cells&... cells) {
    const harness::Scratch scratch;
    cli::OutputFolder out(scratch.path());
    cli::CsvWriter(out, "a.csv", std::vector<std::string>(sizeof...(cells), "h")).row(cells...);
    out.commit();
    return scratch.read("a.csv").substr(2 * sizeof...(cells));
}

}  // namespace

TEST_CASE("cells are written as R and pandas expect") {
    CHECK(written(1, std::size_t{2}, true, 0.1F, 0.1, -2.5e-9) == "1,2,1,0.1,0.1,-2.5e-09\n");
    CHECK(written(std::nan(""), std::optional<int>(), std::optional(3),
                  -std::numeric_limits<double>::infinity()) == "NA,NA,3,-Inf\n");
    CHECK(written("a b", "a,b", "5\"", "a\nb", "") == "a b,\"a,b\",\"5\"\"\",\"a\nb\",\n");
    CHECK(written("") == "\"\"\n");
    CHECK(written(std::string(200'000, 'x')) == std::string(200'000, 'x') + '\n');
}

TEST_CASE("text is never a spreadsheet formula, and numbers stay numbers") {
    CHECK(written("=1+1", "@SUM(A1)", "+A1", "-2+3", "\t=A1") ==
          "'=1+1,'@SUM(A1),'+A1,'-2+3,\"'\t=A1\"\n");
    CHECK(written("-2.5", "+3", "-1e-3", "+", "a=b") == "-2.5,+3,-1e-3,+,a=b\n");
}

TEST_CASE("a row must be as wide as the header") {
    const harness::Scratch scratch;
    cli::OutputFolder out(scratch.path());
    cli::CsvWriter csv(out, "a.csv", {"a", "b"});
    CHECK(harness::mentions(harness::error_of([&] { csv.row(1); }), "the header has 2"));
}

TEST_CASE("rows pass through, tidied") {
    auto table = harness::table_of("x;Rank;note;\n-0,5;9;=A1;\n1,250;9;a, b;\n", {{"x"}});
    const auto kept = table.columns_except({"rank"});
    auto header = table.names(kept);
    header.emplace_back("rank");
    const harness::Scratch scratch;
    cli::OutputFolder out(scratch.path());
    cli::CsvWriter csv(out, "a.csv", header);
    while (table.next()) csv.copy(table, kept).row(1);
    out.commit();
    CHECK(scratch.read("a.csv") == "x,note,rank\n-0.5,'=A1,1\n1.250,\"a, b\",1\n");
}
