// Channel responses that the user lists, one row for each stimulus.
#pragma once

#include <cstddef>
#include <span>

#include "popout/features/feature_maps.hpp"
#include "popout/features/tuning.hpp"

namespace popout::inline POPOUT_ISA {

/// An item's `identity` is its row.
class TableTuning {
public:
    /// From an xtensor expression of shape (stimuli, channels), with values in [0, 1].
    template <class Expression>
    explicit TableTuning(const xt::xexpression<Expression>& responses) : table_(responses) {}

    [[nodiscard]] Dimensions dimensions() const { return {table_.channels()}; }

    void respond(const Item& item, std::span<double> out) const {
        check_range("an item's identity", item.identity,
                    between(0, static_cast<double>(table_.items()) - 1));
        for (std::size_t c = 0; c < out.size(); ++c) out[c] = table_(item.identity, c);
    }

private:
    FeatureMaps<double> table_;
};

}  // namespace popout::inline POPOUT_ISA
