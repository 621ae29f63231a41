#include "cli/io/table_reader.hpp"

#include <tuple>

#include "../harness.hpp"
#include "tables.hpp"

namespace {

using harness::error_of;
using harness::mentions;
using harness::table_of;
using Trials = std::vector<std::tuple<std::int64_t, std::string, double, bool>>;

Trials read_trials(const std::string& bytes) {
    auto table = table_of(bytes, {{"trial"}, {"colour"}, {"rt", "response_time"}, {"correct"}});
    Trials trials;
    while (table.next()) {
        trials.emplace_back(table.integer(table.column({"trial"})),
                            table.text(table.column({"colour"})),
                            table.number(table.column({"rt", "response_time"})),
                            table.flag(table.column({"correct"})));
    }
    return trials;
}

std::vector<double> read_rts(const std::string& bytes, const std::string& name = "rt") {
    auto table = table_of(bytes, {{name}});
    std::vector<double> rts;
    while (table.next()) rts.push_back(table.number(table.column({name})));
    return rts;
}

void check_refused(const std::string& bytes, std::string_view message) {
    CHECK(mentions(error_of([&] { read_rts(bytes); }), message));
}

}  // namespace

TEST_CASE("a table reads the same however it was saved") {
    const Trials expected{{1, "red", 512.5, true}, {2, "green", 1300, false}};
    for (const char* bytes : {
             "trial,colour,rt,correct\n1,red,512.5,1\n2,green,1300,0\n",
             "trial,colour,rt,correct\n1,red,512.5,1\n2,green,1300,0",
             "\xef\xbb\xbftrial,colour,rt,correct\r\n1,red,512.5,1\r\n2,green,1300,0\r\n",
             "trial,colour,rt,correct\r1,red,512.5,1\r2,green,1300,0\r",
             "trial;colour;rt;correct\n1;red;512,5;1\n2;green;1300;0\n",
             "trial\tcolour\trt\tcorrect\n1\tred\t512,5\t1\n2\tgreen\t1300\t0\n",
             "trial|colour|rt|correct\n1|red|512.5|1\n2|green|1300|0\n",
             " trial colour  rt\tcorrect\n 1 red   512.5\t1 \n 2 \"green\" 1300 0\n",
             "sep=:\ntrial:colour:rt:correct\n1:red:512.5:1\n2:green:1300:0\n",
             "\"\",\"trial\",\"colour\",\"rt\",\"correct\"\n\"1\",\"1\",\"red\",\"512,5\",TRUE\n"
             "\"2\",\"2\",\"green\",\"1300\",FALSE\n",
             "Trial , COLOR , Response Time , Correct\n1.0 , red , +5.125e2 , "
             "True\n2,green,1300,no\n",
             "trial,colour,rt,correct,\n1,red,512.5,1.0,\n2,green,1300,0.0,\n",
             "\"Pop-out\" study; rt, by trial,,,\n\n,,,\ntrial,colour,rt,correct\n1,red,512.5,1\n"
             ",,,\n \n2,green,1300,0\n\n\n",
             "trial,colour,rt,correct\n1,red,512.5,1\n\xef\xbb\xbftrial,colour,rt,correct\n"
             "2,green,1300,0\n",
             "note,trial,colour,rt,correct,more\n\"<p>a,\n\n\"\"b\"\"</p>\",1,red,512.5,1\n"
             "24\" screen,2,green,1300,0,x\n",
         }) {
        CAPTURE(std::string(bytes));
        CHECK(read_trials(bytes) == expected);
    }
}

TEST_CASE("a table without a header is addressed by position") {
    const std::vector<double> expected{711, 493.5};
    for (const char* bytes : {"   1   2  711\n   2\t1  493.5 \n", "1,2,711\n2,1,493.5\n",
                              "1, 2, 711\n2, 1, 493.5\n", "1;2;711\n2;1;493,5\n",
                              "1,5 2,5 711\n2,5 1,5 493,5\n", "Session 2\n\n1 2 711\n2 1 493.5\n",
                              "trial side rt\n1 2 711\n2 1 493.5\n", "a b 711\nc d 493.5\n"}) {
        CAPTURE(std::string(bytes));
        CHECK(read_rts(bytes, "3") == expected);
    }
    CHECK(mentions(error_of([] { read_rts("1 2\n3 4\n", "3"); }), "no column '3'; the row has 2"));
    CHECK(mentions(error_of([] { read_rts("1 2 3\n1 3\n", "2"); }), "t.csv:2:3: the row has 2"));
    // A damaged first row is not taken for a title.
    CHECK(mentions(error_of([] { read_rts("1 3\n1 2 3\n1 2 3\n", "2"); }), "t.csv:2:3"));
}

TEST_CASE("missing values are recognised, and refused where a number is required") {
    auto table =
        table_of("a,rt\n1,\n2,NA\n3,None\n4,undefined\n5,NULL\n6,nan\n7,#N/A\n8,0\n", {{"rt"}});
    const cli::Column rt = table.column({"rt"});
    for (int row = 0; row < 7; ++row) {
        REQUIRE(table.next());
        CHECK(!table.optional_number(rt));
        CHECK(mentions(error_of([&] { return table.number(rt); }), "must be a finite number"));
    }
    REQUIRE(table.next());
    CHECK(table.optional_number(rt) == 0.0);
}

TEST_CASE("what is passed over is counted") {
    auto table = table_of("Title\na,rt\n1,2\n\n,\na,rt\n3\n", {{"rt"}});
    CHECK((table.next() && table.next() && !table.next()));
    CHECK(table.skipped() ==
          "t.csv: skipped 1 line above the table, skipped 2 blank rows, skipped 1 repeated header, "
          "filled 1 short row with empty cells");
    CHECK(table_of("rt\n1\n", {{"rt"}}).skipped().empty());
}

TEST_CASE("a comma that could mark thousands is read only on evidence") {
    CHECK(read_rts("a;rt\n1;1,234\n") == std::vector{1.234});
    CHECK(read_rts("a\trt\n1\t1,234\n2\t0,5\n") == std::vector{1.234, 0.5});
    check_refused("a,rt\n1,812\n2,\"1,234\"\n", "t.csv:3:2: rt is '1,234', where the comma could");
    check_refused("a\trt\n1\t1,234\n", "could mark thousands");
    check_refused("a;rt\n1;812,5\n2;1.234\n", "t.csv:3:2: rt is '1.234', but line 2 has ','");
    check_refused("a;rt\n1;812.5\n2;1,234\n", "but line 2 has '.'");
    check_refused("a;rt\n1;1.234,5\n", "must be a finite number");
    check_refused("a,rt\n1,812,5\n", "t.csv:2:3: the row has 3 cells, but line 1 has 2");
}

TEST_CASE("an unreadable table is refused with its place and cause") {
    check_refused("", "t.csv:1:1: there is no table");
    check_refused(std::string("\xff\xfer\0t\0", 6), "UTF-16");
    check_refused(std::string("r\0t\0", 4), "UTF-16");
    check_refused("PK\x03\x04", "workbook");
    check_refused(std::string("rt\n12\n3\0\n", 9), "t.csv:3:1: the line holds a zero byte");
    check_refused("a,rts\n1,2\n",
                  "t.csv:1:1: there is no column 'rt' among 'a', 'rts'; did you mean 'rts'?");
    check_refused("a,RT,Rt\n1,2,3\n", "columns 2 and 3 are both named 'rt'");
    check_refused("rt,a;rt\n1,2;3\n", "the separator is ambiguous");
    check_refused("a,rt\n\"x\ny\",1\n2,fast\n",
                  "t.csv:4:2: rt is 'fast', but must be a finite number");
    check_refused("a,rt\n1,inf\n", "must be a finite number");
    check_refused("a,rt\n1,1e999\n", "must be a finite number");
    check_refused("a,rt\n1,\"2\n3,4\n", "t.csv:2:2: the quote that opens this cell is not closed");
    check_refused("a,rt\n\"Big\" one,1\n\"x\",2\n", "t.csv:2:1: the quote");
    check_refused(
        "a,rt,b\n1,512,0\n2,51",
        "t.csv:3:3: the row has 2 cells, but line 1 has 3; the file seems to be cut short");
    CHECK(mentions(error_of([] { read_trials("trial,colour,rt,correct\n1.5,red,1,1\n"); }),
                   "whole number"));
    CHECK(
        mentions(error_of([] { read_trials("trial,colour,rt,correct\n1,red,1,2\n"); }), "0 or 1"));

    const harness::Scratch scratch;
    CHECK(mentions(error_of([&] { cli::TableReader(scratch / "no.csv", {}); }),
                   "no.csv: No such file"));
    CHECK(mentions(error_of([&] { cli::TableReader(scratch.path(), {}); }), "it is a folder"));
}

TEST_CASE("columns are found among hundreds, by exact name first, and in numbered runs") {
    std::string header = "RT,rt";
    for (int i = 700; i > 0; --i) header += popout::text(",F", i);
    const auto table = table_of(header, {{"rt"}});
    CHECK(table.column({"rt"}).index == 1);
    CHECK(!table.find({"subject"}));
    const auto features = table.numbered("f");
    REQUIRE(features.size() == 700);
    CHECK(features.front().index == 701);
    CHECK(features.back().index == 2);
    CHECK(mentions(error_of([] { return table_of("f1,f3\n", {{"f1"}}).numbered("f"); }),
                   "found column 'f3' where f2 should come next"));
}

TEST_CASE("tables past the limits are refused") {
    check_refused("rt\n" + std::string(cli::max_line_bytes + 1, '1'),
                  "t.csv:2:1: the line is longer");
    check_refused("a,rt\n" + std::string(cli::max_columns, ',') + "\n", "more than 100000 columns");
    std::string runaway = "a,rt\n\"";
    while (runaway.size() <= cli::max_line_bytes + 9999) runaway += std::string(999, 'x') + '\n';
    check_refused(runaway,
                  "t.csv:2:1: the quote that opens this cell is not closed within the limit");
    check_refused(std::string(cli::max_header_line, '\n') + "rt\n1\n", "there is no table");
}
