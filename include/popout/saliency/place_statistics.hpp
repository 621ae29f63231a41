// PlaceStatistics: where targets have been, and what that adds to saliency.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <utility>
#include <vector>

#include "popout/display/display.hpp"
#include "popout/learning/beta.hpp"
#include "popout/saliency/location_prior.hpp"
#include "popout/saliency/saliency.hpp"

namespace popout::inline POPOUT_ISA {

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
        if (stored_.evidence.empty()) return;
        const auto cells = display.cells();
        const Evidence<>* const evidence = stored_.evidence.data();
        const V weight(static_cast<T>(policy.place_weight * unit));
        // Each count as a multiple of the prior's.
        const detail::Lanes<double, 2> scale{stored_.scale / policy.place_alpha,
                                             stored_.scale / policy.place_beta};
        constexpr std::size_t stretch = 64;
        for (std::size_t first = 0; first < cells.size(); first += stretch) {
            const std::size_t count = std::min(stretch, cells.size() - first);
            alignas(64) T odds[stretch + V::size];
            for (std::size_t i = 0; i < count; ++i) {
                const auto counts =
                    1 + scale * std::bit_cast<detail::Lanes<double, 2>>(evidence[cells[first + i]]);
                odds[i] = static_cast<T>(counts[0] / counts[1]);
            }
            V(T(1)).store_unaligned(odds + count);
            for (std::size_t i = 0; i < count; i += V::size) {
                T* const at = saliency.data() + first + i;
                xsimd::fma(weight, xsimd::log(V::load_aligned(odds + i)), V::load_aligned(at))
                    .store_aligned(at);
            }
        }
    }

    void learn(const LearnedLocations& policy, const Display& display) {
        check_grid(display.grid());
        stored_.evidence.resize(display.grid().cells(), {0, 0});
        stored_.width = display.grid().width;
        const double one = 1 / stored_.scale;
        const auto cells = display.cells();
        Evidence<>* const evidence = stored_.evidence.data();
        std::size_t item = 0;
        const auto distractors_until = [&](std::size_t end) {
            for (; item < end; ++item) evidence[cells[item]].off += one;
        };
        for (const std::size_t target : display.targets()) {
            distractors_until(target);
            evidence[cells[item++]].on += one;
        }
        distractors_until(cells.size());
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
