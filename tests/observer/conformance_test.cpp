// What every shipped policy must do, in every combination.
#include "support/allocations.hpp"
#include "support/any_observer.hpp"
#include "support/checks.hpp"
#include "support/inputs.hpp"

namespace conformance_test {

using namespace popout;
using namespace support;

static_assert(TuningPolicy<GuidedSearchTuning> && TuningPolicy<CosineTuning> &&
              TuningPolicy<CircularTuning> && TuningPolicy<TableTuning>);
static_assert(ContrastPolicy<LocalContrast> && ContrastPolicy<ExcessContrast> &&
              ContrastPolicy<NoContrast>);
static_assert(FrontEnd<FeatureFrontEnd<>> && FrontEnd<ExcessFrontEnd<>> &&
              FrontEnd<SuppliedActivations>);
static_assert(GainsPolicy<ExpectedGains> && GainsPolicy<PlugInGains> &&
              GainsPolicy<GuidedSearch2> && GainsPolicy<NavalpakkamItti> &&
              GainsPolicy<BaldwinMozer>);
static_assert(UpdatePolicy<SwitchingUpdater> && UpdatePolicy<CumulativeUpdater> &&
              UpdatePolicy<MaximumLikelihoodUpdater> && UpdatePolicy<ClosestBetaUpdater>);
static_assert(LocationPolicy<UniformLocations> && LocationPolicy<LearnedLocations>);
static_assert(ResponsePolicy<RankResponse> && ResponsePolicy<ThresholdResponse> &&
              ResponsePolicy<CompetitiveResponse> && ResponsePolicy<LearnedResponse>);

/// Ordinary displays, among which stand the empty one and those of one item, of several targets
/// and of nothing but targets.
std::vector<Display> awkward_displays() {
    std::vector<Display> displays = displays_of(conjunction(), 12, Random(1));
    for (const auto& [items, targets] :
         {std::pair{0U, 0U}, {1U, 0U}, {1U, 1U}, {9U, 3U}, {2U, 2U}}) {
        Display display;
        for (Cell cell = 0; cell < items; ++cell) {
            display.add({.orientation = 10.0 * cell}, Grid{}.centre(cell),
                        cell < targets ? Role::target : Role::distractor);
        }
        displays.insert(displays.begin(), display);
        displays.push_back(display);
    }
    return displays;
}

void check_sound(AnyObserver observer, const std::vector<Display>& displays) {
    INFO(save_observer(observer));
    replay(observer, displays);
    for (const Display& display : displays) {
        const Outcome outcome = observer.observe(display);
        const auto saliency = observer.saliency().values();
        REQUIRE(saliency.size() == display.size());
        REQUIRE(std::ranges::all_of(saliency, [](float s) { return std::isfinite(s); }));
        double best_rank = 0;
        for (const std::size_t target : display.targets()) {
            const double rank = oracle::rank(saliency, target);
            if (best_rank == 0 || rank < best_rank) best_rank = rank;
        }
        REQUIRE(outcome.rank == best_rank);
        REQUIRE(outcome.present == !display.targets().empty());
        REQUIRE(at_least(0).contains(outcome.rt));
        REQUIRE(between(0, static_cast<double>(display.size())).contains(outcome.inspected));
    }
}

TEST_CASE("every observer gives a defined result on every display") {
    const std::vector<Display> displays = awkward_displays();
    for (const AnyObserver& observer : every_observer()) check_sound(observer, displays);
}

TEST_CASE("no allowed parameter values make a search endless or its result undefined") {
    const std::vector<Display> displays = awkward_displays();
    Random random(2);
    for (const AnyObserver& observer : every_observer()) {
        for (int round = 0; round < 6; ++round) {
            check_sound(observer.with_parameters([&](Stage, std::string_view, double& value,
                                                     const Range& range) {
                const double low =
                    range.excludes_low ? std::nextafter(range.low, infinity) : range.low;
                value = std::array{low, value, range.high}[random.below(3)];
            }),
                        displays);
        }
    }
}

TEST_CASE("every parameter has a name of its own, and is refused by it") {
    for (const AnyObserver& observer : every_observer()) {
        const std::vector<Parameter> parameters = parameters_of(observer);
        for (const Parameter& parameter : parameters) {
            REQUIRE(std::ranges::count(parameters, parameter.name, &Parameter::name) == 1);
            const double bad = parameter.range.low - 1;
            CHECK_REFUSES(
                text(parameter.name, " is ", bad, ", but must be ", parameter.range.describe()),
                with_values(observer, {{parameter.name, bad}}));
        }
    }
    CHECK_REFUSES("no parameter 'lamda'", with_values(every_observer()[0], {{"lamda", 0.5}}));
}

TEST_CASE("a copy, and an observer saved and loaded, carry on exactly as the original") {
    const std::vector<Display> displays = displays_of(conjunction(), 20, Random(3));
    for (const AnyObserver& model : every_observer()) {
        AnyObserver observer = with_values(model, {{"mu", 100.0 / 3}});
        observer.seed(7, 8);
        replay(observer, displays);
        const std::string saved = save_observer(observer);
        AnyObserver copy = observer;
        AnyObserver loaded = load_observer(saved, model);
        REQUIRE(save_observer(loaded) == saved);
        for (const Display& display : displays) {
            const Outcome outcome = observer.observe(display);
            REQUIRE(copy.observe(display) == outcome);
            REQUIRE(loaded.observe(display) == outcome);
        }
    }
}

TEST_CASE("no observer allocates once it has seen its largest display" *
          doctest::skip(!counts_allocations)) {
    Condition varied = conjunction();
    varied.distractors[0].variation.orientation = 5;
    for (const bool free : {false, true}) {
        const Design design{.conditions = {conjunction(), varied},
                            .prevalence = 0.5,
                            .mix_conditions = true,
                            .mix_set_sizes = true,
                            .swap_probability = 0.5,
                            .grid = {.free = free}};
        for (AnyObserver observer : every_observer()) {
            const std::size_t at_start = allocations();
            if (observer.needs_instruction()) observer.set_task_gains(std::vector(8, 1.0));
            TrialSequence sequence(design, schedule(design)[0], Random(4));
            for (int trial = 0; trial < 100; ++trial) observer.observe(sequence.next());
            const std::size_t warm = allocations();
            for (int trial = 0; trial < 100; ++trial) observer.observe(sequence.next());
            REQUIRE(allocations() == warm);
            REQUIRE(warm > at_start);
        }
    }
}

}  // namespace conformance_test
