#include <string>

#include <benchmark/benchmark.h>

#include "popout/detail/simd.hpp"

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 1;
    benchmark::AddCustomContext("instruction_set", std::string(popout::instruction_set()));
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
}
