// The optimiser, on least-squares problems whose answers are known.
#include "cli/fit/optimiser.hpp"

#include "support/checks.hpp"

namespace fit_optimiser_test {

using support::within;
using Values = std::vector<double>;

/// The mean of normal values with SD 2 is the sum of the first `used` parameters.
struct NormalMean {
    Values sample;
    Values terms;
    std::size_t used = 1;
    double mean = 20.5;

    explicit NormalMean(bool smooth) {
        // Whole pairs make the sample's SD exactly 2, as the curvature's estimate assumes.
        for (int i = 0; i < 200; ++i) sample.insert(sample.end(), {mean - 2, mean + 2});
        problem.smooth = smooth;
        problem.terms = [this]() -> const Values& { return terms; };
        problem.objective = [this](std::span<const double> values) {
            const double centre = values[0] + (used > 1 ? values[1] : 0);
            terms.clear();
            double misfit = 0;
            for (const double value : sample) {
                const double z = (value - centre) / 2;
                terms.push_back(problem.smooth ? -z * z / 2 : z);
                misfit += z * z / 2;
            }
            return misfit;
        };
    }

    std::pair<Values, std::vector<cli::Uncertainty>> solve(std::vector<cli::SearchRange> ranges) {
        problem.ranges = std::move(ranges);
        popout::Random random(1);
        const Values best = cli::minimise(problem, 3, random).values;
        return {best, cli::uncertainty(problem, best)};
    }

    cli::Problem problem;
};

TEST_CASE("the optimiser finds a mean and its standard error, and what the data leave open") {
    for (const bool smooth : {true, false}) {
        CAPTURE(smooth);
        NormalMean normal(smooth);
        const double error = 2 / std::sqrt(400);
        const auto [best, spread] = normal.solve({{10, 0, 100, true}, {1, 0, 100}});
        CHECK(best[0] == within(error / 4, normal.mean));
        CHECK(spread[0].high - spread[0].low == within(error / 2, 2 * 1.96 * error));
        CHECK(spread[0].identified);
        CHECK(!spread[0].at_bound);
        CHECK(!spread[1].identified);

        const auto [capped, at_cap] = normal.solve({{10, 0, 15}});
        CHECK(capped[0] == within(1e-6, 15));
        CHECK(at_cap[0].at_bound);

        normal.used = 2;
        const auto [parts, traded] = normal.solve({{5, 0, 100, true}, {8, 0, 100}});
        CHECK(parts[0] + parts[1] == within(error / 4, normal.mean));
        CHECK(!traded[0].identified);
        CHECK(!traded[1].identified);
    }
}

}  // namespace fit_optimiser_test
