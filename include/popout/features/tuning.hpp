// Tuning policies say how strongly each channel responds to an item, before any contrast.
#pragma once

#include <concepts>
#include <cstddef>
#include <numeric>
#include <span>
#include <vector>

#include "popout/detail/policy.hpp"
#include "popout/detail/simd.hpp"
#include "popout/display/item.hpp"

namespace popout::inline POPOUT_ISA {

/// The features of as many items as the register V has lanes.
template <class V>
struct Features {
    V orientation;
    V colour;
    V size;
};

/// The number of channels in each feature dimension, such as {4, 4} for orientation and colour.
using Dimensions = std::vector<std::size_t>;

namespace detail {

inline std::size_t channel_count(const Dimensions& dimensions) {
    return std::accumulate(dimensions.begin(), dimensions.end(), std::size_t{0});
}

template <class Tuning, class T = float>
concept TunesRegisters = requires(const First<Tuning> tuning, Features<Batch<T>> items,
                                  std::span<Batch<T>> out) {
    tuning.respond(items, out);
};

template <class Tuning>
concept TunesItems = requires(const First<Tuning> tuning, Item item, std::span<double> out) {
    tuning.respond(item, out);
};

}  // namespace detail

/// respond() writes one response in [0, 1] for each channel. It takes either an Item and doubles,
/// or Features<V> and registers V.
template <class Tuning>
concept TuningPolicy = requires(const detail::First<Tuning> tuning) {
    { tuning.dimensions() } -> std::convertible_to<Dimensions>;
    requires detail::TunesItems<Tuning> || detail::TunesRegisters<Tuning>;
};

}  // namespace popout::inline POPOUT_ISA
