// The channel responses to each kind of item in a display, kept while the kinds stay the same.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>
#include <span>
#include <vector>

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
    [[nodiscard]] const Rows<T>& responses() const { return responses_; }

private:
    using V = Pack<T>;

    template <class Tuning>
    void tune_each(const Tuning& tuning, std::span<const Item> kinds) {
        for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
            one_item_.assign(responses_.columns(), 0);
            tuning.respond(kinds[kind], std::span(one_item_));
            std::transform(one_item_.begin(), one_item_.end(), responses_[kind],
                           [](double response) { return static_cast<T>(response); });
        }
    }

    template <class Tuning>
    void tune_by_register(const Tuning& tuning, std::span<const Item> kinds) {
        by_channel_.resize(responses_.columns());
        const std::size_t stride = responses_.stride();
        for (std::size_t first = 0; first < kinds.size(); first += V::size) {
            const std::size_t count = std::min(V::size, kinds.size() - first);
            const auto gather = [&](double Item::*feature) {
                std::array<T, V::size> lanes{};
                for (std::size_t i = 0; i < count; ++i)
                    lanes[i] = static_cast<T>(kinds[first + i].*feature);
                return V::load_unaligned(lanes.data());
            };
            tuning.respond(
                Features<V>{gather(&Item::orientation), gather(&Item::colour), gather(&Item::size)},
                std::span(by_channel_));
            T* column = responses_[first];
            for (const V& channel : by_channel_) {
                std::array<T, V::size> lanes{};
                channel.store_unaligned(lanes.data());
#pragma GCC unroll 8
                for (std::size_t i = 0; i < V::size; ++i) column[i * stride] = lanes[i];
                ++column;
            }
        }
    }

    std::vector<Item> kinds_;
    Rows<T> responses_;
    std::vector<double> one_item_;
    AlignedVector<V> by_channel_;
};

}  // namespace popout::inline POPOUT_ISA::detail
