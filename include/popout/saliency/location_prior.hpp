// Equation 2's P(Tₓ = 1), the prior probability of a target at each place.
#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <utility>
#include <vector>

#include "popout/display/display.hpp"
#include "popout/learning/updaters.hpp"
#include "popout/saliency/saliency.hpp"

namespace popout::inline POPOUT_ISA {

/// The paper's assumption: every place is equally likely, and so adds nothing to saliency.
struct UniformLocations {};

/// Our extension: each cell has a Beta belief that an item there is a target, learned by
/// equation 5. An empty cell gives no evidence, and its belief only decays.
struct LearnedLocations {
    double place_lambda = 0.3;
    double place_alpha = 1;  ///< The prior's imaginary targets at each place,
    double place_beta = 7;   ///< and its imaginary distractors.
    /// The weight of the log odds beside s. In equation 2 it is 2/n, for a spike count over n
    /// steps.
    double place_weight = 1;

    void parameters(auto&& visit) {
        visit("place_lambda", place_lambda, unit_interval);
        visit("place_alpha", place_alpha, between(1e-3, 1e6));
        visit("place_beta", place_beta, between(1e-3, 1e6));
        visit("place_weight", place_weight, between(0, 1e6));
    }
};

template <class Policy>
concept LocationPolicy = std::same_as<detail::First<Policy>, UniformLocations> ||
    std::same_as<detail::First<Policy>, LearnedLocations>;

/// What LearnedLocations has learned.
///
/// Equation 5 is linear: a cell's counts are the prior's plus its evidence, shrunk by 1 − λ each
/// trial. Keeping that shrinkage as one factor for all cells makes a trial cost only its items.
class PlaceStatistics {
public:
    static constexpr double least_scale = 1e-50;

    struct Stored {
        std::size_t width = 0;
        double scale = 1;
        std::vector<Evidence<>> evidence;  ///< By cell; it counts `scale` times its value.
    };

    PlaceStatistics() = default;
    explicit PlaceStatistics(Stored stored) : stored_(std::move(stored)) {}

    [[nodiscard]] const Stored& stored() const { return stored_; }

    /// The belief for a cell of the latest display's grid.
    [[nodiscard]] Beta<> belief(const LearnedLocations& policy, Cell cell) const {
        const Evidence<> held =
            cell < stored_.evidence.size() ? stored_.evidence[cell] : Evidence<>{0, 0};
        return {policy.place_alpha + stored_.scale * held.on,
                policy.place_beta + stored_.scale * held.off};
    }

    /// Adds each item's weighted log odds, counted from the prior's, in multiples of `unit`.
    template <class T>
    void bias(const LearnedLocations& policy, const Display& display, double unit,
              Saliency<T>& saliency) const {
        using V = detail::Pack<T>;
        check_grid(display.grid());
        const auto cells = display.cells();
        const V weight(static_cast<T>(policy.place_weight * unit));
        const V against(static_cast<T>(policy.place_beta / policy.place_alpha));
        for (std::size_t first = 0; first < cells.size(); first += V::size) {
            T alpha[V::size];
            T beta[V::size];
            for (std::size_t lane = 0; lane < V::size; ++lane) {
                const Beta<> here = belief(policy, cells[std::min(first + lane, cells.size() - 1)]);
                alpha[lane] = static_cast<T>(here.alpha);
                beta[lane] = static_cast<T>(here.beta);
            }
            const V odds = against * V::load_unaligned(alpha) / V::load_unaligned(beta);
            T* const at = saliency.data() + first;
            xsimd::fma(weight, xsimd::log(odds), V::load_aligned(at)).store_aligned(at);
        }
    }

    void learn(const LearnedLocations& policy, const Display& display) {
        check_grid(display.grid());
        stored_.evidence.resize(display.grid().cells(), {0, 0});
        stored_.width = display.grid().width;
        const double one = 1 / stored_.scale;
        const auto cells = display.cells();
        auto target = display.targets().begin();
        for (std::size_t item = 0; item < cells.size(); ++item) {
            if (target != display.targets().end() && *target == item) {
                stored_.evidence[cells[item]].on += one;
                ++target;
            } else {
                stored_.evidence[cells[item]].off += one;
            }
        }
        stored_.scale *= 1 - policy.place_lambda;
        if (stored_.scale < least_scale) rescale();
    }

    void check_grid(const Grid& grid) const {
        if (!stored_.evidence.empty() &&
            (grid.width != stored_.width || grid.cells() != stored_.evidence.size())) [[unlikely]] {
            refuse("the grid has ", grid.cells(), " cells in rows of ", grid.width,
                   ", but places were learned on ", stored_.evidence.size(), " in rows of ",
                   stored_.width);
        }
    }

private:
    /// Evidence that has faded is cut to 0 before it becomes a slow, subnormal number.
    void rescale() {
        const auto faded = [this](double held) {
            return stored_.scale * held < 1e-30 ? 0 : stored_.scale * held;
        };
        for (Evidence<>& held : stored_.evidence) held = {faded(held.on), faded(held.off)};
        stored_.scale = 1;
    }

    Stored stored_;
};

}  // namespace popout::inline POPOUT_ISA
