// The reader and the writer on seeded random input.
#include <array>

#include "../harness.hpp"
#include "cli/io/csv_writer.hpp"
#include "popout/detail/random.hpp"
#include "tables.hpp"

namespace {

template <std::size_t Count>
std::string jumble(popout::Random& random, const std::array<const char*, Count>& pieces,
                   std::size_t longest) {
    std::string bytes;
    for (std::size_t left = random.below(longest); left > 0; --left) {
        bytes += pieces[random.below(Count)];
    }
    return bytes;
}

}  // namespace

TEST_CASE("any bytes are read, or refused with their place") {
    constexpr std::array pieces{",",  ",",    ";",  "\t",   " ",  "\"",          "\n",
                                "\n", "\r",   "a",  "rt",   "1",  "23",          ".",
                                "-",  "1e99", "NA", "sep=", "f2", "\xef\xbb\xbf"};
    popout::Random random(1);
    for (int run = 0; run < 1500; ++run) {
        const std::string bytes = (run % 2 == 0 ? "a,rt\n" : "") + jumble(random, pieces, 30);
        CAPTURE(bytes);
        REQUIRE(harness::reads_or_refuses(bytes, {{"a"}, {"rt"}}));
        REQUIRE(harness::reads_or_refuses(bytes, {{"2"}}));
    }
}

TEST_CASE("a line without quotes is cut as libcsv cuts it") {
    constexpr std::array pieces{",", ";", "\t", " ", "a", "12"};
    popout::Random random(3);
    for (const char separator : {',', ';', '\t', ' '}) {
        cli::RowSplitter plain(separator);
        cli::RowSplitter quoted(separator);
        for (int run = 0; run < 500; ++run) {
            const std::string rest = separator + jumble(random, pieces, 12);
            const std::string plain_line = "x" + rest;
            const std::string quoted_line = "\"x\"" + rest;
            CAPTURE(rest);
            plain.feed(plain_line);
            quoted.feed(quoted_line);
            REQUIRE(plain.size() == quoted.size());
            for (std::size_t i = 0; i < plain.size(); ++i) REQUIRE(plain[i] == quoted[i]);
        }
    }
}

TEST_CASE("what is written reads back exactly, across buffer boundaries") {
    constexpr std::array pieces{",", ";", "\t", " ", "\"", "\n", "word", "é", "=", "1"};
    const auto draw_text = [&](popout::Random& random) {
        return popout::text('<', jumble(random, pieces, 8), '>');
    };
    const auto draw_number = [](popout::Random& random) {
        const double size = std::exp(40 * random.normal());
        return size * random.normal();
    };
    constexpr std::int64_t rows = 20'000;
    const harness::Scratch scratch;
    cli::OutputFolder out(scratch.path());
    cli::CsvWriter csv(out, "a.csv", {"row", "text", "number"});
    popout::Random written(2);
    for (std::int64_t row = 0; row < rows; ++row) {
        csv.add(row, draw_text(written)).row(draw_number(written));
    }
    out.commit();

    cli::TableReader table(scratch / "a.csv", {{"row"}, {"text"}, {"number"}});
    popout::Random expected(2);
    std::int64_t equal = 0;
    for (std::int64_t row = 0; table.next(); ++row) {
        if (table.integer({0}) == row && table.text({1}) == draw_text(expected) &&
            table.number({2}) == draw_number(expected)) {
            ++equal;
        }
    }
    CHECK(equal == rows);
}

TEST_CASE("CRLF is one line ending wherever a block of the file ends") {
    for (std::size_t padding = 0; padding < 5; ++padding) {
        std::string bytes = "a,rt" + std::string(padding, ' ') + "\r\n";
        for (int row = 0; row < 30'000; ++row) bytes += "1,2\r\n";
        auto table = harness::table_of(bytes, {{"rt"}});
        while (table.next()) continue;
        CHECK(table.line() == 30'001);
        CHECK(table.blank_rows() == 0);
    }
}

TEST_CASE("the public data sets read unedited") {
    const std::filesystem::path data = POPOUT_SHARED_DIR "/data";
    if (!std::filesystem::exists(data)) {
        MESSAGE("skipped: ../shared/data is missing");
        return;
    }
    const auto count_trials = [&](const char* study, const std::string& rt) {
        std::size_t trials = 0;
        for (const auto& file : std::filesystem::directory_iterator(data / study)) {
            cli::TableReader table(file, {{rt}});
            const cli::Column column = table.column({rt});
            while (table.next()) trials += std::isfinite(table.number(column)) ? 1U : 0U;
        }
        return trials;
    };
    CHECK(count_trials("wolfe2010", "rt") == 111'777);
    CHECK(count_trials("gokce2014", "17") == 25'200);
    CHECK(count_trials("chetverikov2016", "rt") == 32'777);
}
