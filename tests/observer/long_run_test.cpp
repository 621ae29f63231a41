// Float maps over very many trials. At λ = 0 the counts grow without bound.
#include "popout/display/generator.hpp"
#include "popout/observer.hpp"
#include "support/checks.hpp"
#include "support/inputs.hpp"

namespace long_run_test {

using namespace popout;
using namespace support;

constexpr std::size_t cycle = 1000;

/// The oracle's beliefs after `cycles` passes over the same trials. Equation 4 is a plain sum, and
/// equation 5 has forgotten all but the last pass.
oracle::Model oracle_after(const std::vector<oracle::Table>& trials, double cycles, double lambda) {
    oracle::Model model(8);
    for (const oracle::Table& trial : trials) model.learn(trial, first_item, lambda);
    if (lambda > 0) return model;
    for (const int t : {0, 1}) {
        const auto [alpha, beta] = model.priors[t];
        for (oracle::Belief& b : model.beliefs[t]) {
            b = {alpha + cycles * (b.alpha - alpha), beta + cycles * (b.beta - beta)};
        }
    }
    return model;
}

/// Starts from the beliefs of `skipped` trials, and runs `trials` more.
void check_run(double lambda, std::size_t skipped, std::size_t trials) {
    CAPTURE(lambda);
    DisplayGenerator generator;
    Random random(1);
    std::vector<Display> displays;
    std::vector<oracle::Table> tables;
    while (displays.size() < cycle) {
        displays.push_back(generator.draw(conjunction(), 7, true, random));
        tables.push_back(oracle::activations(displays.back()));
    }
    const auto after = [&](std::size_t count) {
        return oracle_after(tables, static_cast<double>(count) / cycle, lambda);
    };

    Observer<> observer(SwitchingUpdater{lambda});
    ObserverState state = observer.state();
    const oracle::Model start = after(skipped);
    const oracle::Model end = after(skipped + trials);
    const auto each_belief = [](const auto& visit) {
        for (std::size_t c = 0; c < 8; ++c) {
            for (const int t : {0, 1}) visit(t, c);
        }
    };
    each_belief([&](int t, std::size_t c) {
        const auto [alpha, beta] = start.beliefs[t][c];
        state.statistics.set_belief(static_cast<Role>(t), c, {alpha, beta});
    });
    observer.resume(state);
    for (std::size_t trial = 0; trial < trials; ++trial) observer.observe(displays[trial % cycle]);

    // Errors are measured against what the run added, so that counts that had stalled would show.
    WorstError counts;
    each_belief([&](int t, std::size_t c) {
        const Beta<> found = observer.statistics().belief(static_cast<Role>(t), c);
        const double added = lambda > 0 ? 1 : static_cast<double>(trials);
        counts.add(found.alpha, end.beliefs[t][c].alpha, added);
        counts.add(found.beta, end.beliefs[t][c].beta, added);
    });
    CHECK(counts.value < 1e-5);

    observer.observe(displays[0]);
    WorstError saliency;
    for (std::size_t item = 0; item < 7; ++item) {
        const double expected = end.saliency(tables[0][item]);
        saliency.add(observer.saliency()[item], expected, 1 + std::abs(expected));
    }
    CHECK(saliency.value < 1e-4);
}

TEST_CASE("the last of a billion trials are finite and accurate in float") {
    for (const double lambda : {0.0, 0.3}) check_run(lambda, 999'900'000, 100'000);
}

// Takes minutes: popout_library_tests --no-skip --test-case='a billion*'
TEST_CASE("a billion trials stay finite and accurate in float" * doctest::skip()) {
    for (const double lambda : {0.0, 0.3}) check_run(lambda, 0, 1'000'000'000);
}

}  // namespace long_run_test
