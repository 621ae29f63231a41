// Saliency over dense 8×8×8 maps, beside a hand-unrolled loop and the machine's two limits.
// Items are displays.
#include <span>

#include "popout/saliency/ranker.hpp"
#include "support.hpp"

namespace bench {
namespace {

using Wide = popout::detail::Batch<float>;
constexpr std::size_t channels = 8;
constexpr std::size_t locations = 64;

/// Times work(maps, saliency) on as many displays as the argument.
template <class Work>
void over_displays(benchmark::State& state, Work work) {
    popout::detail::AlignedVector<float> maps(argument(state) * channels * locations);
    popout::detail::AlignedVector<float> out(argument(state) * locations);
    popout::Random random;
    for (float& value : maps) value = static_cast<float>(random.uniform());
    const std::span<const float> input(maps);
    const std::span<float> output(out);
    benchmark::DoNotOptimize(maps.data());
    benchmark::DoNotOptimize(out.data());
    for ([[maybe_unused]] auto iteration : state) {
        work(input, output);
        benchmark::ClobberMemory();
    }
    count_items(state, argument(state));
}

/// Folds each location's channels with add(channel, value, sum), four registers at a time.
template <class Add>
void unrolled(benchmark::State& state, Add add) {
    over_displays(state, [add](std::span<const float> maps, std::span<float> out) {
        const float* map = maps.data();
        for (std::size_t done = 0; done < out.size(); done += locations) {
#pragma GCC unroll 4
            for (std::size_t x = 0; x < locations; x += Wide::size) {
                Wide sum(0.0F);
#pragma GCC unroll 8
                for (std::size_t c = 0; c < channels; ++c) {
                    sum = add(c, popout::detail::load_once(map + c * locations + x), sum);
                }
                sum.store_aligned(&out[done + x]);
            }
            map += channels * locations;
        }
    });
}

void saliency(benchmark::State& state) {
    const auto score = popout::SaliencyRanker().dense(popout::BetaStatistics(channels));
    over_displays(state, [&](std::span<const float> maps, std::span<float> out) {
        score(maps, locations, out);
    });
}

void saliency_unrolled(benchmark::State& state) {
    std::array<float, 2 * channels> gains{};
    gains.fill(0.5F);
    benchmark::DoNotOptimize(gains);
    unrolled(state, [gains](std::size_t c, const Wide& f, const Wide& sum) {
        return xsimd::fma(xsimd::fma(Wide(gains[c]), f, Wide(gains[channels + c])), f, sum);
    });
}

/// Reads the maps and writes the result, with the least arithmetic that keeps the reads.
void saliency_streaming(benchmark::State& state) {
    unrolled(state, [](std::size_t, const Wide& f, const Wide& sum) { return sum + f; });
}

/// One display's multiply-adds, in enough independent chains to fill the pipelines.
void saliency_peak(benchmark::State& state) {
    constexpr std::size_t chains = 12;
    constexpr std::size_t displays = 96;
    constexpr std::size_t rounds = displays * 2 * channels * locations / Wide::size / chains;
    std::array<float, chains> seeds{};
    seeds.fill(0.5F);
    for ([[maybe_unused]] auto iteration : state) {
        benchmark::DoNotOptimize(seeds);
        const Wide half(seeds[0]);
        Wide sums[chains];
#pragma GCC unroll 12
        for (std::size_t i = 0; i < chains; ++i) sums[i] = Wide(seeds[i]);
        for (std::size_t round = 0; round < rounds; ++round) {
#pragma GCC unroll 12
            for (Wide& sum : sums) sum = xsimd::fma(sum, half, half);
        }
        Wide total(0.0F);
#pragma GCC unroll 12
        for (const Wide& sum : sums) total += sum;
        benchmark::DoNotOptimize(total);
    }
    count_items(state, displays);
}

void batches(benchmark::internal::Benchmark* benchmark) {
    benchmark->Arg(1)->Arg(256)->Arg(100'000);
}

BENCHMARK(saliency)->Apply(batches);
BENCHMARK(saliency_unrolled)->Name("unrolled_loop")->Apply(batches);
BENCHMARK(saliency_streaming)->Name("streaming_limit")->Arg(256)->Arg(100'000);
BENCHMARK(saliency_peak)->Name("multiply_add_limit");

}  // namespace
}  // namespace bench
