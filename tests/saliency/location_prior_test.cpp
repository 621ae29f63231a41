// Learned locations against equation 5, written out for every cell.
#include "popout/saliency/place_statistics.hpp"

#include "support/checks.hpp"
#include "support/inputs.hpp"

namespace location_prior_test {

using namespace popout;
using namespace support;

TEST_CASE("each place follows equation 5, and adds its log odds to saliency") {
    const Grid grid{15, 5};
    for (const double lambda : {0.0, 0.3, 0.99, 1.0}) {
        const LearnedLocations policy{lambda, 2, 9, 1.5};
        Random random(1);
        PlaceStatistics places;
        std::vector<oracle::Belief> cells(grid.cells(), {2, 9});
        WorstError worst;
        for (int trial = 0; trial < 700; ++trial) {
            const Display display = random_display(grid, random.below(76), 1, random);
            Saliency<double> saliency(std::vector(display.size(), 1.0));
            places.bias(policy, display, 2, saliency);
            places.learn(policy, display);
            for (std::size_t i = 0; i < display.size(); ++i) {
                auto& [alpha, beta] = cells[display.cells()[i]];
                worst.add(saliency[i], 1 + 2 * 1.5 * (std::log(alpha / beta) - std::log(2.0 / 9)));
                (i == 0 ? alpha : beta) += 1;
            }
            for (oracle::Belief& cell : cells) {
                cell = {lambda * 2 + (1 - lambda) * cell.alpha,
                        lambda * 9 + (1 - lambda) * cell.beta};
            }
        }
        CHECK(worst.value < 1e-10);
        CHECK_REFUSES("places were learned on 75 in rows of 15",
                      places.learn(policy, Display({5, 15})));
    }
}

}  // namespace location_prior_test
