#include "cli/figures/effects.hpp"

#include <cmath>
#include <cstdint>
#include <optional>

#include "cli/model/model.hpp"

namespace cli {
namespace {

using popout::SimulatedTrial;
using popout::SimulationOptions;

constexpr popout::Item red_vertical{.orientation = 0, .colour = popout::red};
constexpr popout::Item red_horizontal{.orientation = 90, .colour = popout::red};
constexpr popout::Item green_vertical{.orientation = 0, .colour = popout::green};
constexpr popout::Item green_horizontal{.orientation = 90, .colour = popout::green};

popout::Condition conjunction_for(const popout::Item& target) {
    return {.target = target, .distractors = {{green_vertical}, {red_horizontal}}};
}

double skewness(const std::vector<double>& values) {
    const double mean = mean_of(values);
    RunningMean squares;
    RunningMean cubes;
    for (const double value : values) {
        const double gap = value - mean;
        squares.add(gap * gap);
        cubes.add(gap * gap * gap);
    }
    return squares.value() == 0 ? 0 : cubes.value() / std::pow(squares.value(), 1.5);
}

SearchEffects measure_search(const ModelSpec& model, const popout::Condition& condition,
                             double prevalence, const SimulationOptions& options) {
    // The long practice lets a staircase settle.
    const popout::Design design{.conditions = {condition},
                                .set_sizes = {3, 6, 12, 18},
                                .prevalence = prevalence,
                                .practice = 1000,
                                .trials = 12'000,
                                .mix_set_sizes = true};
    std::vector<std::vector<double>> hits(options.observers);
    const popout::Summary summary =
        run_design(model, design, options, [&](const SimulatedTrial& trial, const auto&) {
            if (trial.type.set_size == 18 && trial.outcome.present && trial.outcome.answer) {
                hits[trial.observer].push_back(trial.outcome.rt);
            }
        });
    const auto misses = [&](const std::vector<std::size_t>& sizes) {
        return sample_of(options.observers, [&](std::size_t i) {
            RunningMean percent;
            for (const std::size_t size : sizes) {
                percent.add(100 * summary.tally(i, {.set_size = size}).error_rate());
            }
            return percent.value();
        });
    };
    return {slopes_of(summary, 0, true),
            slopes_of(summary, 0, false),
            misses({3}),
            misses({18}),
            misses(design.set_sizes),
            sample_of(options.observers, [&](std::size_t i) { return skewness(hits[i]); })};
}

/// Mean RTs after a repeat and after a switch.
struct SwitchCost {
    std::array<RunningMean, 2> rts;

    void add(bool switched, double rt) { rts[switched ? 1 : 0].add(rt); }
    [[nodiscard]] double value() const { return rts[1].value() - rts[0].value(); }
};

struct PrimedObserver {
    std::array<SwitchCost, priming_lags> colour;
    SwitchCost place;
    std::size_t trials = 0;
    std::uint32_t colours = 0;  ///< Bit k is the target's colour k trials back.
    popout::Cell last_place = 0;

    void add(const SimulatedTrial& trial) {
        const popout::Cell here = trial.display.cells()[trial.display.targets()[0]];
        colours = colours << 1 | (trial.type.swapped ? 1U : 0U);
        if (++trials > priming_lags && trial.outcome.correct()) {
            for (std::size_t lag = 1; lag <= priming_lags; ++lag) {
                colour[lag - 1].add(((colours >> lag ^ colours) & 1) != 0, trial.outcome.rt);
            }
            place.add(here != last_place, trial.outcome.rt);
        }
        last_place = here;
    }
};

PrimingEffects measure_priming(const ModelSpec& model, const SimulationOptions& options) {
    const popout::Design design{
        .conditions = {{.target = red_vertical,
                        .distractors = {{.item = green_vertical, .count = 3}}}},
        .trials = 30'000,
        .swap_probability = 0.5,
        .grid = {3, 3},
        .places = {{0, 0}, {1, 0}, {2, 0}, {2, 1}, {2, 2}, {1, 2}, {0, 2}, {0, 1}}};
    std::vector<PrimedObserver> observers(options.observers);
    run_design(model, design, options, [&](const SimulatedTrial& trial, const auto&) {
        observers[trial.observer].add(trial);
    });
    PrimingEffects effects;
    for (const PrimedObserver& observer : observers) {
        for (std::size_t lag = 0; lag < priming_lags; ++lag) {
            effects.colour_cost[lag].push_back(observer.colour[lag].value());
        }
        effects.place_cost.push_back(observer.place.value());
    }
    return effects;
}

TaskChange measure_change(ModelSpec model, double lambda, const SimulationOptions& options) {
    popout::Design design{
        .conditions = {conjunction_for(red_vertical), conjunction_for(green_horizontal)},
        .set_sizes = {18},
        .practice = 0,
        .trials = turn_trials};
    for (std::size_t turn = 0; turn <= 20; ++turn) design.blocks.push_back({{turn % 2}});
    model.values.push_back({"lambda", lambda});
    std::vector<RunningMean> early(options.observers);
    std::vector<RunningMean> late(options.observers);
    run_design(model, design, options, [&](const SimulatedTrial& trial, const auto&) {
        if (trial.block == 0 || !trial.outcome.correct()) return;
        if (trial.trial < trials_after_change) early[trial.observer].add(trial.outcome.rt);
        if (trial.trial >= turn_trials / 2) late[trial.observer].add(trial.outcome.rt);
    });
    const auto values = [&](const std::vector<RunningMean>& means) {
        return sample_of(options.observers, [&](std::size_t i) { return means[i].value(); });
    };
    return {lambda, values(late), difference(values(early), values(late))};
}

}  // namespace

Effects measure_effects(const ModelSpec& model, const SimulationOptions& options) {
    const popout::Condition conjunction = conjunction_for(red_vertical);
    const popout::Condition unguided{.target = red_vertical, .distractors = {{red_vertical}}};
    Effects effects{measure_search(model, conjunction, 0.5, options),
                    measure_search(model, conjunction, 0.1, options),
                    measure_search(model, unguided, 0.5, options),
                    measure_priming(model, options),
                    {}};
    if (Model(model).needs_instruction()) return effects;
    for (const double lambda : {0.03, 0.1, 0.3, 0.6, 0.9}) {
        effects.changes.push_back(measure_change(model, lambda, options));
    }
    return effects;
}

std::vector<Contender> whole_models() {
    return {
        {"EGS"},
        {"Guided Search 2.0", {.guidance = "gs2", .response = "threshold"}},
        {"Navalpakkam & Itti", {.guidance = "navalpakkam-itti", .response = "threshold"}},
        {"Baldwin & Mozer", {.guidance = "baldwin-mozer", .response = "threshold"}},
        {"Competitive GS", {.response = "competitive"}},
        {"Learned competitive", {.response = "learned"}},
        {"Learned, with places", {.response = "learned", .locations = "learned"}},
    };
}

}  // namespace cli
