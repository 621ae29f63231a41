// Tables in and out, beside the loops that one would write without thought for odd files.
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iomanip>

#include <benchmark/benchmark.h>

#include "cli/io/csv_writer.hpp"
#include "popout/detail/random.hpp"

namespace {

namespace fs = std::filesystem;

/// A log of trials: six short whole numbers and two fractions a row.
class TrialLog {
public:
    explicit TrialLog(benchmark::State& state) : state_(state) { write(); }
    TrialLog(const TrialLog&) = delete;
    TrialLog& operator=(const TrialLog&) = delete;
    ~TrialLog() {
        state_.SetBytesProcessed(state_.iterations() *
                                 static_cast<std::int64_t>(fs::file_size(file())));
        state_.SetItemsProcessed(state_.iterations() * state_.range(0));
        fs::remove_all(folder_);
    }

    template <class Sink>
    void for_each_row(Sink sink) const {
        popout::Random random;
        for (std::int64_t row = 0; row < state_.range(0); ++row) {
            const std::uint64_t bits = random.next();
            sink(row / 4000, row % 4000, bits % 32, bits >> 5 & 1, bits >> 6 & 1, bits >> 7 & 15,
                 static_cast<float>(bits >> 40) / 8192, static_cast<float>(bits & 0xffff) / 65536);
        }
    }

    void write() const {
        cli::OutputFolder out(folder_);
        cli::CsvWriter csv(
            out, "log.csv",
            {"subject", "trial", "set_size", "present", "answer", "rank", "rt", "margin"});
        for_each_row([&](auto... cells) { csv.row(cells...); });
        out.commit();
    }

    [[nodiscard]] fs::path file() const { return folder_ / "log.csv"; }

private:
    benchmark::State& state_;
    fs::path folder_ = fs::temp_directory_path() / popout::text("popout-bench-", getpid());
};

void csv_in(benchmark::State& state) {
    const TrialLog log(state);
    for ([[maybe_unused]] auto iteration : state) {
        cli::TableReader table(log.file(), {{"rt"}});
        const auto columns = table.columns_except();
        double total = 0;
        while (table.next()) {
            for (const cli::Column column : columns) total += table.number(column);
        }
        benchmark::DoNotOptimize(total);
    }
}

void csv_in_plain(benchmark::State& state) {
    const TrialLog log(state);
    for ([[maybe_unused]] auto iteration : state) {
        std::ifstream file(log.file());
        std::string line;
        std::getline(file, line);
        double total = 0;
        while (std::getline(file, line)) {
            for (char* at = line.data(); at < line.data() + line.size(); ++at) {
                total += std::strtod(at, &at);
            }
        }
        benchmark::DoNotOptimize(total);
    }
}

void csv_out(benchmark::State& state) {
    const TrialLog log(state);
    for ([[maybe_unused]] auto iteration : state) log.write();
}

void csv_out_plain(benchmark::State& state) {
    const TrialLog log(state);
    for ([[maybe_unused]] auto iteration : state) {
        std::ofstream file(log.file());
        file << std::setprecision(8);
        log.for_each_row([&](auto first, auto... rest) {
            file << first;
            ((file << ',' << rest), ...) << '\n';
        });
    }
}

void sizes(benchmark::internal::Benchmark* timing) {
    timing->Arg(1'000)->Arg(1'000'000)->Unit(benchmark::kMillisecond);
}

BENCHMARK(csv_in)->Apply(sizes)->Arg(10'000'000);
BENCHMARK(csv_in_plain)->Apply(sizes);
BENCHMARK(csv_out)->Apply(sizes);
BENCHMARK(csv_out_plain)->Apply(sizes);

}  // namespace
