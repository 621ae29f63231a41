// Random hands of distinct cards from a small deck, dealt many at a time.
//
// Draw i of a hand picks among the cards that are left, by rank. Going back through the earlier
// draws, and stepping past each one that is not above it, turns the rank into a card (Lehmer's
// code). That takes n² steps where a shuffle takes n, but they touch no deck, and one instruction
// takes a step in as many hands as a register has bytes.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "popout/detail/random.hpp"
#include "popout/detail/simd.hpp"

namespace popout::inline POPOUT_ISA::detail {

class Hands {
public:
    static constexpr std::size_t largest_deck = 128;
    /// The same on every instruction set, so that a seed gives the same hands.
    static constexpr std::size_t stride = 64;

    /// Card i of the next hand is result[i × stride]. The deck is the same in every call.
    const std::int8_t* next(std::size_t cards, std::size_t deck, Random& random) {
        if (used_ == stride || cards > cards_) [[unlikely]] {
            // The start of a hand is a hand too, so the largest size so far serves all.
            cards_ = std::max(cards, cards_);
            rows_.resize(round_up(cards_ + 1, group) * stride);
            draw_ranks(deck, random);
            decode();
            used_ = 0;
        }
        return rows_.data() + used_++;
    }

private:
    using Bytes = Batch<std::int8_t>;
    static constexpr std::size_t group =
        8;  // Cards decoded together, to hide the latency of a step.
    static constexpr std::size_t draws_a_word = 4;

    /// Several draws share one word, read as a fraction: times the number of cards left, its
    /// whole part is a draw and the rest a new fraction.
    [[gnu::noinline]] void draw_ranks(std::size_t deck, Random& random) {
        constexpr int point = 56;
        for (std::size_t first = 0; first < cards_; first += draws_a_word) {
            auto words = random.words<stride>();
            for (std::size_t i = first; i < std::min(first + draws_a_word, cards_); ++i) {
                std::array<std::int8_t, stride> ranks;  // NOLINT(*-member-init)
                for (std::size_t hand = 0; hand < stride; ++hand) {
                    words[hand] = (words[hand] & ((std::uint64_t{1} << point) - 1)) * (deck - i);
                    ranks[hand] = static_cast<std::int8_t>(words[hand] >> point);
                }
                std::ranges::copy(ranks, &rows_[i * stride]);
            }
        }
    }

    /// Last group first, so that earlier rows still hold ranks.
    [[gnu::noinline]] void decode() {
        for (std::size_t hand = 0; hand < stride; hand += Bytes::size) {
            std::int8_t* const column = rows_.data() + hand;
            for (std::size_t first = round_up(cards_, group); first > 0;) {
                first -= group;
                Bytes cards[group];
                const auto step_past = [&](std::size_t row, std::size_t from) {
                    const Bytes rank = Bytes::load_aligned(column + row * stride);
#pragma GCC unroll 8
                    for (std::size_t i = from; i < group; ++i)
                        cards[i] = xsimd::select(rank > cards[i], cards[i], cards[i] + Bytes(1));
                    return rank;
                };
#pragma GCC unroll 8
                for (std::size_t i = group; i > 0; --i) cards[i - 1] = step_past(first + i - 1, i);
                for (std::size_t row = first; row > 0; --row) step_past(row - 1, 0);
#pragma GCC unroll 8
                for (std::size_t i = 0; i < group; ++i)
                    cards[i].store_aligned(column + (first + i) * stride);
            }
        }
    }

    AlignedVector<std::int8_t> rows_;  // One row a card, one column a hand.
    std::size_t cards_ = 0;
    std::size_t used_ = stride;
};

}  // namespace popout::inline POPOUT_ISA::detail
