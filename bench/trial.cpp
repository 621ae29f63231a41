// Whole trials through simulate(): place, extract, score, respond, learn. Items are trials.
#include "popout/experiment/simulate.hpp"
#include "popout/learning/closest_beta.hpp"
#include "popout/response/competitive_response.hpp"
#include "popout/response/learned_response.hpp"
#include "popout/response/threshold_response.hpp"
#include "popout/saliency/baldwin_mozer.hpp"
#include "popout/saliency/guided_search2.hpp"
#include "popout/saliency/navalpakkam_itti.hpp"
#include "support.hpp"

namespace bench {
namespace {

template <class... Parts>
void run_design(benchmark::State& state, const popout::Design& design,
                const popout::SimulationOptions& options = {.observers = 1, .threads = 1}) {
    const popout::Observer<Parts...> model;
    for ([[maybe_unused]] auto iteration : state) {
        popout::Summary summary = simulate(model, design, options);
        benchmark::DoNotOptimize(summary);
    }
    count_items(state, options.observers * design.trials);
}

template <class... Parts>
void trial(benchmark::State& state) {
    popout::Design design = conjunction(argument(state));
    // A rival optimises its gains once a block, which a long block makes negligible.
    if (popout::Observer<Parts...>().needs_instruction()) design.trials *= 25;
    run_design<Parts...>(state, design);
}

/// Four set sizes up to the argument, and half of the targets absent, in random order.
void mixed_trial(benchmark::State& state) {
    const std::size_t most = argument(state);
    popout::Design design = conjunction(most);
    design.set_sizes = {most / 4, most / 2, 3 * most / 4, most};
    design.mix_set_sizes = true;
    design.prevalence = 0.5;
    run_design(state, design);
}

void distinct_items_trial(benchmark::State& state) {
    run_design(state, conjunction(argument(state), {}, 10));
}

void threads(benchmark::State& state) {
    run_design(state, conjunction(31), {.observers = 32, .threads = argument(state)});
}

/// The same Newton iteration, on one channel at a time.
struct ScalarClosestBeta {
    static popout::Beta<> update(popout::Beta<> belief, popout::Beta<> prior,
                                 popout::Evidence<> evidence) {
        return popout::ClosestBetaUpdater().update(belief, prior, evidence);
    }
};

void set_sizes(benchmark::internal::Benchmark* benchmark) {
    benchmark->Arg(7)->Arg(19)->Arg(31)->Arg(63);
}

using namespace popout;

BENCHMARK(trial<>)->Name("trial")->Apply(set_sizes);
BENCHMARK(trial<GuidedSearch2>)->Name("model_gs2")->Apply(set_sizes);
BENCHMARK(trial<NavalpakkamItti>)->Name("model_navalpakkam_itti")->Apply(set_sizes);
BENCHMARK(trial<BaldwinMozer>)->Name("model_baldwin_mozer")->Apply(set_sizes);
BENCHMARK(trial<LearnedLocations>)->Name("model_learned_locations")->Apply(set_sizes);
BENCHMARK(trial<GuidedSearch2, ThresholdResponse>)->Name("model_gs2_threshold")->Apply(set_sizes);
BENCHMARK(trial<CompetitiveResponse>)->Name("model_competitive")->Apply(set_sizes);
BENCHMARK(trial<LearnedResponse>)->Name("model_learned_response")->Apply(set_sizes);
BENCHMARK(trial<ClosestBetaUpdater>)->Name("model_closest_beta")->Apply(set_sizes);
BENCHMARK(trial<ScalarClosestBeta>)->Name("model_closest_beta_scalar")->Arg(31);
BENCHMARK(trial<PlugInGains, CumulativeUpdater>)->Name("model_equations_2_and_4")->Arg(31);
BENCHMARK(trial<MaximumLikelihoodUpdater>)->Name("model_maximum_likelihood")->Arg(31);
BENCHMARK(trial<ExcessFrontEnd<>>)->Name("model_excess_front_end")->Arg(31);
BENCHMARK(mixed_trial)->Name("design_mixed")->Arg(32);
BENCHMARK(distinct_items_trial)->Name("design_distinct_items")->Arg(31);
BENCHMARK(threads)->Arg(1)->Arg(2)->UseRealTime();

}  // namespace
}  // namespace bench
