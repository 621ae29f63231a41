// The activation threshold and staircase of Guided Search 2.0, reconstructed.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "popout/response/response.hpp"

namespace popout::inline POPOUT_ISA {

/// Items are inspected in falling order of saliency, down to a threshold. It rises one step after
/// a correct "absent" and falls `miss_steps` after a miss. A long search may end in a guess.
struct ThresholdResponse {
    double item_time = 50;
    double item_sd = 25;
    double base_time = 400;
    double miss_steps = 14;
    // The rest is ours. Steps are in SDs of saliency, so that they suit any model's scale.
    double step = 0.05;
    double patience = 10;        ///< Items inspected before a guess becomes possible.
    double guess_rate = 0.01;    ///< The chance of guessing before each further item.
    double guess_present = 0.2;  ///< The chance that a guess is "present".

    void parameters(auto&& visit) {
        visit("item_time", item_time, durations);
        visit("item_sd", item_sd, durations);
        visit("base_time", base_time, durations);
        visit("miss_steps", miss_steps, between(0, 1e6));
        visit("step", step, between(0, 100));
        visit("patience", patience, between(0, 1e6));
        visit("guess_rate", guess_rate, unit_interval);
        visit("guess_present", guess_present, unit_interval);
    }

    /// Without guesses, the miss rate at which the staircase's rises and falls balance.
    [[nodiscard]] double settled_miss_rate(double prevalence) const {
        return std::min(1.0, (1 - prevalence) / (prevalence * miss_steps));
    }

    template <class T>
    Response respond(const Search<T>& search, ResponseState& state) const {
        track_scale(search.saliency, state);
        Response response = inspect(search, state);
        if (response.inspected > patience && guess_rate > 0) {
            const double allowed =
                std::floor(patience + state.random.exponential() / -std::log1p(-guess_rate));
            if (allowed < response.inspected) {
                response = {.answer = state.random.chance(guess_present), .inspected = allowed};
            }
        }
        const double searching = item_time * response.inspected +
                                 item_sd * std::sqrt(response.inspected) * state.random.normal();
        response.rt = base_time + std::max(0.0, searching);
        if (!response.answer)
            state.threshold += step * state.spread * (search.present() ? -miss_steps : 1);
        return response;
    }

private:
    /// The first display sets the threshold to its mean saliency less one SD.
    template <class T>
    static void track_scale(const Saliency<T>& saliency, ResponseState& state) {
        const double spread = saliency.spread();
        if (state.started) {
            state.spread += ResponseState::rate * (spread - state.spread);
            return;
        }
        state.started = spread > 0;
        state.spread = spread;
        state.threshold = saliency.mean() - (spread > 0 ? spread : 1);
    }

    template <class T>
    static Response inspect(const Search<T>& search, ResponseState& state) {
        const Saliency<T>& saliency = search.saliency;
        const auto threshold = static_cast<T>(state.threshold);
        if (search.present() && saliency[saliency.best_of(search.targets)] >= threshold) {
            return {.answer = true, .inspected = search.rank};
        }
        return {.answer = false,
                .inspected = static_cast<double>(saliency.count_at_least(threshold))};
    }
};

}  // namespace popout::inline POPOUT_ISA
