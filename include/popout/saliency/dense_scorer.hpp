// Saliency over dense maps, stored channel by channel: the kernel runs along the locations.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "popout/saliency/belief_gains.hpp"

namespace popout::inline POPOUT_ISA {

/// Fixed gains, ready to score any number of displays. Activations are not checked here: reading
/// them a second time would halve the speed.
template <class T = float>
class DenseScorer {
public:
    explicit DenseScorer(std::span<const ChannelGains<>> gains) {
        double constant = 0;
        for (const ChannelGains<>& channel : gains) {
            gains_.push_back({static_cast<T>(channel.on), static_cast<T>(channel.off)});
            powers_.push_back({static_cast<T>(channel.square()), static_cast<T>(channel.linear())});
            constant += channel.off;
            expandable_ = expandable_ && std::abs(channel.off) < 100;
        }
        constant_ = static_cast<T>(constant);
    }

    [[nodiscard]] std::size_t channels() const { return gains_.size(); }

    /// `maps` has shape (displays, channels, locations), and `out` (displays, locations).
    [[gnu::always_inline]] void operator()(std::span<const T> maps, std::size_t locations,
                                           std::span<T> out) const {
        if (maps.size() != out.size() * channels() || locations == 0) [[unlikely]] {
            refuse_shape(maps.size(), locations, out.size());
        }
        const T* map = maps.data();
        T* saliency = out.data();
        std::size_t left = out.size();
        // The paper's shape is unrolled whole.
        if (channels() == 8 && locations == 64 && expandable_ && left % 64 == 0) [[likely]] {
            // Reading from four places in turn keeps more of memory's requests in flight.
            const std::size_t displays = left / 64;
            const std::size_t quarter = displays / 4;
            for (std::size_t i = 0; i < displays; ++i) {
                const std::size_t d = i < 4 * quarter ? i % 4 * quarter + i / 4 : i;
                score_display(map + d * 8 * 64, Fixed<8>{}, Fixed<64>{}, saliency + d * 64,
                              expanded());
            }
            return;
        }
        score_any(map, locations, saliency, left);
    }

private:
    template <std::size_t value>
    using Fixed = std::integral_constant<std::size_t, value>;
    using Wide = detail::Batch<T>;

    struct Powers {
        T square;
        T linear;
    };

    /// Horner's form takes two multiply-adds. It cancels terms the size of `off`, so large gains
    /// take the form that does not.
    [[nodiscard]] auto expanded() const {
        return [powers = powers_.data(), constant = constant_]<class V>(std::size_t c, const V& f,
                                                                        const V& sum) {
            return xsimd::fma(xsimd::fma(V(powers[c].square), f, V(powers[c].linear)), f,
                              c == 0 ? V(constant) : sum);
        };
    }

    [[nodiscard]] auto unexpanded() const {
        return [gains = gains_.data()]<class V>(std::size_t c, const V& f, const V& sum) {
            return sum + ChannelGains<V>{V(gains[c].on), V(gains[c].off)}(f);
        };
    }

    [[gnu::noinline]] void score_any(const T* map, std::size_t locations, T* saliency,
                                     std::size_t total) const {
        if (total % locations != 0) refuse_shape(total * channels(), locations, total);
        for (std::size_t done = 0; done < total; done += locations, map += channels() * locations) {
            if (expandable_) {
                score_display(map, channels(), locations, saliency + done, expanded());
            } else {
                score_display(map, channels(), locations, saliency + done, unexpanded());
            }
        }
    }

    template <class Channels, class Locations, class Add>
    [[gnu::always_inline]] static void score_display(const T* map, Channels channels,
                                                     Locations locations, T* out, Add add) {
        std::size_t x = 0;
        for (; x + 4 * Wide::size <= locations; x += 4 * Wide::size) {
            score_registers<4>(map + x, channels, locations, out + x, add);
        }
        if (locations >= Wide::size) {
            // The last register overlaps the one before it.
            for (; x < locations; x += Wide::size) {
                const std::size_t at = std::min<std::size_t>(x, locations - Wide::size);
                score_registers<1>(map + at, channels, locations, out + at, add);
            }
        }
        for (; x < locations; ++x) {
            Wide sum(T(0));
            for (std::size_t c = 0; c < channels; ++c)
                sum = add(c, Wide(map[c * locations + x]), sum);
            out[x] = sum.get(0);
        }
    }

    template <std::size_t count, class Channels, class Locations, class Add>
    [[gnu::always_inline]] static void score_registers(const T* map, Channels channels,
                                                       Locations locations, T* out, Add add) {
        const std::size_t channel_count = channels;  // g++ unrolls only to a plain bound.
        Wide sums[count];
#pragma GCC unroll 4
        for (std::size_t r = 0; r < count; ++r)
            sums[r] = add(0, detail::load_once(map + r * Wide::size), Wide(T(0)));
#pragma GCC unroll 8
        for (std::size_t c = 1; c < channel_count; ++c) {
#pragma GCC unroll 4
            for (std::size_t r = 0; r < count; ++r) {
                sums[r] = add(c, detail::load_once(map + c * locations + r * Wide::size), sums[r]);
            }
        }
#pragma GCC unroll 4
        for (std::size_t r = 0; r < count; ++r) sums[r].store_unaligned(out + r * Wide::size);
    }

    [[noreturn]] void refuse_shape(std::size_t activations, std::size_t locations,
                                   std::size_t outputs) const {
        refuse(activations, " activations and ", outputs, " outputs are not whole displays of ",
               channels(), " channels by ", locations, " locations");
    }

    std::vector<ChannelGains<T>> gains_;
    std::vector<Powers> powers_;
    T constant_ = 0;
    bool expandable_ = true;
};

}  // namespace popout::inline POPOUT_ISA
