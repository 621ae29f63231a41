// The objective of a fit, against plain loops over the same trials.

#include "popout/popout.hpp"
#include "support/checks.hpp"

namespace fit_test {

using namespace popout;
using namespace support;

using Searcher = Observer<LearnedLocations, LearnedResponse>;
using Values = std::vector<double>;

/// Every kind of trial, with distractors and places left to be drawn. Times are arbitrary.
Session mixed_session() {
    const auto odd = [](double target, double others) {
        return Condition{.target = {.colour = target},
                         .distractors = {{.item = {.colour = others}, .variation = {20}}}};
    };
    Session session{.conditions = {odd(red, green), odd(green, red)}, .grid = {3, 3}};
    Random random(1);
    for (std::size_t i = 0; i < 120; ++i) {
        const std::size_t condition = random.below(2);
        session.trials.push_back({.condition = condition,
                                  .set_size = 3 + 3 * random.below(2),
                                  .present = random.chance(0.6),
                                  .cells = {static_cast<Cell>(random.below(9))},
                                  .rt = 350 + 250 * random.exponential(),
                                  .correct = random.chance(0.9),
                                  .scored = random.chance(0.8),
                                  .held_out = i % 2 == 1,
                                  .group = condition});
    }
    return session;
}

bool is_fitted(const LoggedTrial& trial) { return trial.scored && !trial.held_out; }

/// One trial at a time, in double, with nothing kept. Each group has its own item_time.
Values plain_log_likelihoods(const Session& session, double lambda, const Values& item_times,
                             std::size_t draws) {
    Values sums(session.trials.size());
    DisplayGenerator generator(session.grid);
    for (std::size_t draw = 0; draw < draws; ++draw) {
        Random random(Random(FitOptions().seed, 0).next(), draw, Purpose::displays);
        Searcher observer(SwitchingUpdater{lambda});
        ResponseState state;
        FeatureMaps<float> maps;
        for (std::size_t i = 0; i < sums.size(); ++i) {
            const LoggedTrial& trial = session.trials[i];
            const Display& display =
                generator.draw(session.conditions[trial.condition], trial.set_size, trial.present,
                               random, trial.cells);
            observer.extract(display, maps);
            LearnedResponse policy;
            policy.timing.item_time = item_times[trial.group];
            const CompetitionDistribution distribution(policy.competition(
                read_cue(observer.score(maps, display.targets(), &display), state)));
            sums[i] += trial.correct ? distribution.density(trial.present, trial.rt)
                                     : distribution.probability(!trial.present);
            observer.learn(maps, display.targets(), &display);
        }
    }
    double longest = 0;
    for (const LoggedTrial& trial : session.trials) {
        if (is_fitted(trial) && trial.correct) longest = std::max(longest, trial.rt);
    }
    for (std::size_t i = 0; i < sums.size(); ++i) {
        const double mean = sums[i] / static_cast<double>(draws);
        sums[i] = std::log(session.trials[i].correct ? 0.99 * mean + 0.01 / longest : mean + 1e-5);
    }
    return sums;
}

double misfit_of(const Session& session, bool by_quantiles) {
    return Objective(Searcher(), std::span(&session, 1), {{"lambda"}},
                     {.draws = 2, .by_quantiles = by_quantiles})(Values{0.4});
}

TEST_CASE("the objective is the plain likelihood, whichever values changed since the last call") {
    const std::vector sessions{mixed_session()};
    const std::vector<LoggedTrial>& trials = sessions[0].trials;
    Objective objective(Searcher(), sessions, {{"lambda"}, {"item_time", 0}, {"item_time", 1}},
                        {.draws = 3});
    for (const Values& values : {Values{0.3, 35, 35}, Values{0.3, 20, 90}, Values{0.8, 20, 90}}) {
        const Values plain =
            plain_log_likelihoods(sessions[0], values[0], {values[1], values[2]}, 3);
        const Values found = objective.predict(values, 1)[0].log_likelihood;
        double misfit = 0;
        WorstError worst;
        for (std::size_t i = 0; i < trials.size(); ++i) {
            if (is_fitted(trials[i])) misfit -= plain[i];
            if (trials[i].scored) worst.add(found[i], plain[i]);
            CHECK(std::isnan(found[i]) != trials[i].scored);
        }
        CHECK(worst.value < 1e-3);
        CHECK(objective(values) == within(0.01, misfit));
    }
}

TEST_CASE("the quantile misfit is half the sum of squared, standardised residuals") {
    // A lone target has rank 1, so the model answers every trial in base_time + 25 ms.
    std::vector<Session> sessions{{.conditions = {{}}}};
    for (int rt = 400; rt <= 800; rt += 4)
        sessions[0].trials.push_back({.set_size = 1, .rt = static_cast<double>(rt)});
    Objective objective(Observer<>(), sessions, {{"base_time"}});
    const double sd = 0.6 * (760 - 440) / std::sqrt(101);
    const double squares = 2 * (160 * 160 + 80 * 80) / (sd * sd);
    CHECK(!objective.by_likelihood());
    CHECK(objective(Values{575}) == within(1e-9, squares / 2));
    CHECK(objective(Values{585}) == within(1e-9, (squares + 5 * 100 / (sd * sd)) / 2));
}

TEST_CASE("responses that are held out or unscored do not count, but their displays teach") {
    for (const bool by_quantiles : {false, true}) {
        const double misfit = misfit_of(mixed_session(), by_quantiles);
        Session answered = mixed_session();
        Session shown = mixed_session();
        for (std::size_t i = 0; i < shown.trials.size(); ++i) {
            if (!shown.trials[i].scored) shown.trials[i].condition ^= 1U;
            if (is_fitted(answered.trials[i])) continue;
            answered.trials[i].rt *= 10;
            answered.trials[i].correct = i % 3 != 0;
        }
        CHECK(misfit_of(answered, by_quantiles) == misfit);
        CHECK(misfit_of(shown, by_quantiles) != misfit);
    }
}

TEST_CASE("a bootstrap sample counts the fitted trials, and can be undone") {
    const std::vector sessions{mixed_session()};
    Objective objective(Searcher(), sessions, {}, {.draws = 1});
    const double misfit = objective({});
    double variance = 0;
    const auto fitted = static_cast<double>(std::ranges::count_if(sessions[0].trials, is_fitted));
    for (const double term : objective.terms()) {
        if (term != 0) variance += std::pow(term + misfit / fitted, 2);
    }
    Random random(1);
    constexpr double samples = 100;
    double mean = 0;
    for (int sample = 0; sample < samples; ++sample) {
        objective.resample(&random);
        mean += objective({}) / samples;
    }
    CHECK(mean != misfit);
    CHECK(mean == within(5 * std::sqrt(variance / samples), misfit));
    objective.resample(nullptr);
    CHECK(objective({}) == misfit);
}

TEST_CASE("quantiles are interpolated as in R") {
    Values values{5, 1, 4, 2, 10};
    const Quantiles expected{1.4, 2.4, 4, 4.8, 8};
    const Quantiles found = quantiles_of(values);
    for (std::size_t q = 0; q < found.size(); ++q) CHECK(found[q] == within(1e-12, expected[q]));
    CHECK(std::isnan(quantiles_of({})[2]));
}

TEST_CASE("an objective refuses what it cannot fit") {
    std::vector sessions{mixed_session()};
    const auto make = [&](const std::vector<FreeParameter>& free, std::size_t draws = 1) {
        return Objective(Searcher(), sessions, free, {.draws = draws});
    };
    CHECK_REFUSES("no parameter 'lamda'", make({{"lamda"}}));
    CHECK_REFUSES("the group of lambda is 2", make({{"lambda", 2}}));
    CHECK_REFUSES("lambda is free twice", make({{"lambda", 1}, {"lambda"}}));
    CHECK_REFUSES("2 values for 1", make({{"lambda"}})(Values{0.1, 0.2}));
    CHECK_REFUSES("lambda is 9", make({{"lambda"}})(Values{9}));
    for (LoggedTrial& trial : sessions[0].trials) trial.set_size = max_items;
    CHECK_REFUSES("use fewer draws", make({}, max_draws));
    for (LoggedTrial& trial : sessions[0].trials) trial.held_out = true;
    CHECK_REFUSES("no scored trial", make({}));
}

}  // namespace fit_test
