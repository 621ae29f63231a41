// Beta beliefs side by side, so that a register holds several.
#pragma once

#include <algorithm>
#include <cstddef>

#include "popout/learning/beta.hpp"

namespace popout::inline POPOUT_ISA::detail {

/// Stored in double whatever the maps use: at λ = 0 the counts grow without bound, and in float
/// they would stop growing at 2²⁴. The array is padded to cover a whole row of the maps.
class BeliefArray {
public:
    using V = Batch<double>;
    static constexpr std::size_t lanes = V::size;

    BeliefArray() = default;
    BeliefArray(std::size_t count, const Beta<>& value)
        : blocks_(round_up(count, std::max(lanes, Pack<float>::size)) / lanes,
                  {V(value.alpha), V(value.beta)}) {}

    [[nodiscard]] std::size_t blocks() const { return blocks_.size(); }
    Beta<V>& block(std::size_t index) { return blocks_[index]; }
    [[nodiscard]] const Beta<V>& block(std::size_t index) const { return blocks_[index]; }

    [[nodiscard]] Beta<> get(std::size_t index) const {
        const Beta<V>& held = blocks_[index / lanes];
        return {held.alpha.get(index % lanes), held.beta.get(index % lanes)};
    }

    void set(std::size_t index, const Beta<>& value) {
        const auto put = [index](V& held, double number) {
            double values[lanes];
            held.store_unaligned(values);
            values[index % lanes] = number;
            held = V::load_unaligned(values);
        };
        put(blocks_[index / lanes].alpha, value.alpha);
        put(blocks_[index / lanes].beta, value.beta);
    }

private:
    AlignedVector<Beta<V>> blocks_;
};

}  // namespace popout::inline POPOUT_ISA::detail
