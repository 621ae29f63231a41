// Every item's rank, and the order in which a search visits them.
#pragma once

#include <algorithm>
#include <cstddef>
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
        // Comparing every pair in registers beats a sort's unpredictable branches up to here.
        if (saliency.size() <= 32 * detail::Pack<T>::size) {
            sort_by_counting(saliency);
        } else {
            sort_by_comparing(saliency.values());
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
    template <class T>
    void sort_by_counting(const Saliency<T>& saliency) {
        using V = detail::Pack<T>;
        const std::size_t count = saliency.size();
        const T* const value = saliency.data();
        unsigned short placed[32 * V::size];
        std::fill_n(placed, count, 0);
        for (std::size_t first = 0; first < count; first += V::size) {
            const V own = V::load_aligned(value + first);
            V above(T(0));
            V below(T(0));
            for (std::size_t other = 0; other < count; ++other) {
                above += xsimd::select(V(value[other]) > own, V(T(1)), V(T(0)));
                below += xsimd::select(V(value[other]) < own, V(T(1)), V(T(0)));
            }
            T ahead[V::size];
            T rank[V::size];
            above.store_unaligned(ahead);
            (T(0.5) * (above - below + static_cast<T>(count + 1))).store_unaligned(rank);
            for (std::size_t lane = 0; lane < std::min(V::size, count - first); ++lane) {
                const auto slot = static_cast<unsigned>(ahead[lane]);
                items_[slot + placed[slot]++] = first + lane;
                ranks_[first + lane] = rank[lane];
            }
        }
    }

    template <class T>
    void sort_by_comparing(std::span<const T> value) {
        std::iota(items_.begin(), items_.end(), std::size_t{0});
        std::sort(items_.begin(), items_.end(), [value](std::size_t a, std::size_t b) {
            return value[a] != value[b] ? value[a] > value[b] : a < b;
        });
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
};

}  // namespace popout::inline POPOUT_ISA
