// Every item's rank, and the order in which a search visits them.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "popout/detail/random.hpp"
#include "popout/saliency/saliency.hpp"

namespace popout::inline POPOUT_ISA {

/// Keeps its memory from one display to the next.
class SearchOrder {
public:
    SearchOrder() = default;

    template <class T>
    explicit SearchOrder(const Saliency<T>& saliency) {
        sort(saliency);
    }

    template <class T>
    void sort(const Saliency<T>& saliency) {
        items_.resize(saliency.size());
        ranks_.resize(saliency.size());
        if (saliency.size() <= few<T>) {
            sort_by_counting(saliency);
        } else {
            sort_by_radix(saliency.values());
        }
    }

    /// Tied items are listed by index until this is called. Call it before a search whose result
    /// must not depend on how the display was stored.
    void shuffle_ties(Random& random) {
        for_each_tie(
            [&](std::size_t a, std::size_t b) { return ranks_[a] == ranks_[b]; },
            [&](std::span<std::size_t> tie, std::size_t /*before*/) { random.shuffle(tie); });
    }

    /// The items' indices, most salient first.
    [[nodiscard]] std::span<const std::size_t> items() const { return items_; }

    /// By item. Tied items share the mean of their ranks.
    [[nodiscard]] std::span<const double> ranks() const { return ranks_; }

private:
    /// Up to here it is quickest to compare every pair in registers.
    template <class T>
    static constexpr std::size_t few = 12 * detail::Pack<T>::size;

    template <class T>
    void sort_by_counting(const Saliency<T>& saliency) {
        using V = detail::Pack<T>;
        const std::size_t count = saliency.size();
        const T* const value = saliency.data();
        std::uint8_t placed[few<T>] = {};
        for (std::size_t first = 0; first < count; first += V::size) {
            const auto own = V::load_aligned(value + first).data;
            // A comparison of the compilers' vectors gives −1 in each lane where it holds.
            decltype(own > 0) above{};
            auto below = above;
            for (std::size_t other = 0; other < count; ++other) {
                above -= value[other] > own;
                below -= value[other] < own;
            }
            const auto ahead = std::bit_cast<std::array<xsimd::as_integer_t<T>, V::size>>(above);
            const auto lead =
                std::bit_cast<std::array<xsimd::as_integer_t<T>, V::size>>(above - below);
            for (std::size_t lane = 0; lane < std::min(V::size, count - first); ++lane) {
                const auto slot = static_cast<std::size_t>(ahead[lane]);
                items_[slot + placed[slot]++] = first + lane;
                ranks_[first + lane] =
                    0.5 * static_cast<double>(std::ssize(saliency) + 1 + lead[lane]);
            }
        }
    }

    /// A stable pass for each byte of a key that falls as saliency rises.
    template <class T>
    void sort_by_radix(std::span<const T> value) {
        using Bits = xsimd::as_unsigned_integer_t<T>;
        constexpr Bits magnitude = ~Bits{0} >> 1;
        keys_.resize(value.size());
        spare_.resize(value.size());
        std::uint32_t starts[sizeof(T)][256] = {};
        for (std::size_t item = 0; item < value.size(); ++item) {
            const auto bits = std::bit_cast<Bits>(value[item] + 0);  // −0 becomes 0.
            const Bits key = bits > magnitude ? bits : bits ^ magnitude;
            keys_[item] = key;
            items_[item] = item;
            for (std::size_t byte = 0; byte < sizeof(T); ++byte)
                ++starts[byte][key >> 8 * byte & 255];
        }
        for (std::size_t byte = 0; byte < sizeof(T); ++byte) {
            std::uint32_t* const next = starts[byte];
            std::exclusive_scan(next, next + 256, next, 0U);
            for (const std::size_t item : items_)
                spare_[next[keys_[item] >> 8 * byte & 255]++] = item;
            items_.swap(spare_);
        }
        for_each_tie([value](std::size_t a, std::size_t b) { return value[a] == value[b]; },
                     [this](std::span<std::size_t> tie, std::size_t before) {
                         for (const std::size_t item : tie)
                             ranks_[item] = 0.5 * static_cast<double>(2 * before + tie.size() + 1);
                     });
    }

    template <class Tied, class Visit>
    void for_each_tie(Tied tied, Visit visit) {
        for (std::size_t first = 0, end = 1; first < items_.size(); first = end++) {
            while (end < items_.size() && tied(items_[first], items_[end])) ++end;
            visit(std::span(items_).subspan(first, end - first), first);
        }
    }

    std::vector<std::size_t> items_;
    std::vector<double> ranks_;
    std::vector<std::uint64_t> keys_;
    std::vector<std::size_t> spare_;
};

}  // namespace popout::inline POPOUT_ISA
