// Ranks activations from someone else's model, and learns from them, without an observer.
//     g++ -std=c++20 -O2 -march=native -Iinclude examples/ranker_alone.cpp -o ranker_alone
#include <array>
#include <cstddef>
#include <cstdio>

#include <popout/popout.hpp>

int main() {
    using namespace popout;
    // Four items by three channels. Item 2 is the target.
    const xt::xtensor<float, 2> activations{
        {0.9F, 0.1F, 0.8F}, {0.8F, 0.2F, 0.9F}, {0.2F, 0.9F, 0.1F}, {0.9F, 0.1F, 0.7F}};
    const std::array<std::size_t, 1> targets{2};

    BetaStatistics statistics(3);
    SaliencyRanker ranker;
    for (int trial = 1; trial <= 5; ++trial) {
        const SearchOrder order(ranker.score(activations, statistics));
        std::printf("trial %d visits items", trial);
        for (const std::size_t item : order.items()) std::printf(" %zu", item);
        std::printf("\n");
        statistics.learn(FeatureMaps(activations), targets, SwitchingUpdater{.lambda = 0.1});
    }
}
