// Mozer & Baldwin's rule: response time is linear in the target's rank.
#pragma once

#include "popout/response/response.hpp"

namespace popout::inline POPOUT_ISA {

/// It never errs. The paper leaves out absent trials; here they inspect every item.
struct RankResponse {
    double item_time = 25;   ///< ms; the paper's.
    double base_time = 400;  ///< ms; the paper gives none, so this is Guided Search 2.0's.

    void parameters(auto&& visit) {
        visit("item_time", item_time, durations);
        visit("base_time", base_time, durations);
    }

    template <class T>
    Response respond(const Search<T>& search, ResponseState& /*state*/) const {
        const double inspected =
            search.present() ? search.rank : static_cast<double>(std::ssize(search.saliency));
        return {search.present(), base_time + item_time * inspected, inspected};
    }
};

}  // namespace popout::inline POPOUT_ISA
