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
#include <cstring>
#include <utility>

#include "popout/detail/lanes.hpp"
#include "popout/detail/random.hpp"

namespace popout::inline POPOUT_ISA::detail {

class Hands {
public:
    static constexpr std::size_t largest_deck = 128;
    /// Dealt together on every instruction set, so that a seed gives the same hands.
    static constexpr std::size_t hands = 64;
    /// Cards are decoded and written this many at a time, so the output needs room for the rest.
    static constexpr std::size_t group = 8;

    /// Writes the next hand. The deck has the same size in every call.
    void deal(std::size_t cards, std::size_t deck, Random& random, std::uint32_t* out) {
        if (used_ == hands || cards > cards_) [[unlikely]] {
            refill(cards, deck, random);
        }
        const std::int8_t* const hand = rows_.data() + group * used_++;
        for (std::size_t i = 0; i < cards; i += group) convert<group>(hand + i * hands, out + i);
    }

private:
    using Bytes = Batch<std::int8_t>;

    [[gnu::noinline]] void refill(std::size_t cards, std::size_t deck, Random& random) {
        // The start of a hand is a hand too, so the largest size so far serves all.
        cards_ = std::max(cards, cards_);
        rows_.resize(round_up(cards_, group) * hands);
        draw_ranks(deck, random);
        // Last group first, so that earlier rows still hold ranks.
        for (std::size_t first = round_up(cards_, group); first > 0; first -= group) {
            for (std::size_t hand = 0; hand < hands; hand += Bytes::size)
                decode(rows_.data() + hand, first - group);
        }
        used_ = 0;
    }

    /// Four draws share one word, read as a fraction: times the number of cards left, its whole
    /// part is a draw and the rest a new fraction.
    void draw_ranks(std::size_t deck, Random& random) {
        constexpr int point = 56;
        for (std::size_t first = 0; first < cards_; first += 4) {
            auto words = random.words<hands>();
            for (std::size_t i = first; i < std::min(first + 4, cards_); ++i) {
                std::array<std::int8_t, hands> ranks;
                for (std::size_t hand = 0; hand < hands; ++hand) {
                    words[hand] = (words[hand] & ((std::uint64_t{1} << point) - 1)) * (deck - i);
                    ranks[hand] = static_cast<std::int8_t>(words[hand] >> point);
                }
                std::memcpy(&rows_[i * hands], ranks.data(), hands);
            }
        }
    }

    /// Turns the group of rows from `first` into cards, with each hand's side by side.
    static void decode(std::int8_t* column, std::size_t first) {
        std::array<Bytes, group> cards;
        const auto step_past = [&](std::size_t row, std::size_t from) {
            const Bytes rank = Bytes::load_aligned(column + row * hands);
#pragma GCC unroll 8
            for (std::size_t i = from; i < group; ++i)
                cards[i] = xsimd::select(rank > cards[i], cards[i], cards[i] + Bytes(1));
            return rank;
        };
#pragma GCC unroll 8
        for (std::size_t i = group; i > 0; --i) cards[i - 1] = step_past(first + i - 1, i);
        for (std::size_t row = first; row > 0; --row) step_past(row - 1, 0);
        cards = riffle(riffle(riffle(cards)));
#pragma GCC unroll 8
        for (std::size_t i = 0; i < group; ++i)
            cards[i].store_aligned(column + (first + i) * hands);
    }

    /// Interleaves the first half of the rows with the second, within each 16 bytes.
    [[gnu::always_inline]] static std::array<Bytes, group> riffle(
        const std::array<Bytes, group>& rows) {
        constexpr auto low = [](std::size_t i) {
            return i / 16 * 16 + i % 16 / 2 + i % 2 * Bytes::size;
        };
        constexpr auto high = [](std::size_t i) { return decltype(low){}(i) + 8; };
        std::array<Bytes, group> result;
#pragma GCC unroll 4
        for (std::size_t i = 0; i < group / 2; ++i) {
            result[2 * i] = shuffled<Bytes, low>(rows[i], rows[i + group / 2]);
            result[2 * i + 1] = shuffled<Bytes, high>(rows[i], rows[i + group / 2]);
        }
        return result;
    }

    AlignedVector<std::int8_t> rows_;  // Before decoding, one row a draw and one column a hand.
    std::size_t cards_ = 0;
    std::size_t used_ = hands;
};

}  // namespace popout::inline POPOUT_ISA::detail
