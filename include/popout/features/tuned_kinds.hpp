// The channel responses to each kind of item in a display, kept while the kinds stay the same.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <span>
#include <vector>

#include "popout/detail/lanes.hpp"
#include "popout/features/feature_maps.hpp"
#include "popout/features/tuning.hpp"

namespace popout::inline POPOUT_ISA::detail {

template <class T>
class TunedKinds {
public:
    [[nodiscard]] bool holds(std::span<const Item> kinds) const {
        return kinds.size() == kinds_.size() && !kinds.empty() &&
               std::memcmp(kinds.data(), kinds_.data(), kinds.size_bytes()) == 0;
    }

    void forget() { kinds_.clear(); }

    template <class Tuning>
    void tune(const Tuning& tuning, std::span<const Item> kinds, std::size_t channels) {
        forget();
        responses_.resize(kinds.size(), channels);
        if constexpr (TunesItems<Tuning>) {
            tune_each(tuning, kinds);
        } else {
            tune_by_register(tuning, kinds);
        }
        check_activations(responses_, "the tuning's response to kind");
        kinds_.assign(kinds.begin(), kinds.end());
    }

    /// One row a kind.
    [[nodiscard]] const PackedMatrix<T>& responses() const { return responses_; }

private:
    using V = Pack<T>;
    using Wide = Batch<T>;

    template <class Tuning>
    void tune_each(const Tuning& tuning, std::span<const Item> kinds) {
        for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
            one_item_.assign(responses_.columns(), 0);
            tuning.respond(kinds[kind], std::span(one_item_));
            for (std::size_t c = 0; c < one_item_.size(); ++c)
                responses_(kind, c) = static_cast<T>(one_item_[c]);
        }
    }

    template <class Tuning>
    void tune_by_register(const Tuning& tuning, std::span<const Item> kinds) {
        by_channel_.resize(responses_.planes() * V::size, Wide(T(0)));
        for (std::size_t first = 0; first < kinds.size(); first += Wide::size) {
            const std::size_t count = std::min(Wide::size, kinds.size() - first);
            T features[3][Wide::size] = {};
            for (std::size_t i = 0; i < count; ++i) {
                features[0][i] = static_cast<T>(kinds[first + i].orientation);
                features[1][i] = static_cast<T>(kinds[first + i].colour);
                features[2][i] = static_cast<T>(kinds[first + i].size);
            }
            const auto load = [&](std::size_t i) { return Wide::load_unaligned(features[i]); };
            tuning.respond(Features<Wide>{load(0), load(1), load(2)},
                           std::span(by_channel_).first(responses_.columns()));
            for (std::size_t p = 0; p < responses_.planes(); ++p) {
                for (std::size_t i = 0; i < count; i += V::size) {
                    V square[V::size];
#pragma GCC unroll 8
                    for (std::size_t c = 0; c < V::size; ++c)
                        square[c] = V::load_aligned(
                            reinterpret_cast<const T*>(&by_channel_[p * V::size + c]) + i);
                    detail::transpose(square, responses_.plane(p) + first + i);
                }
            }
        }
    }

    std::vector<Item> kinds_;
    PackedMatrix<T> responses_;
    std::vector<double> one_item_;
    AlignedVector<Wide> by_channel_;
};

}  // namespace popout::inline POPOUT_ISA::detail
