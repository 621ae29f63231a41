// Experience-Guided Search in ordinary loops, for any display: what the library is timed against.
// It has a fixed channel count, tunes a kind only when it changes, and does not allocate.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <span>
#include <vector>

#include "popout/display/display.hpp"

namespace bench {

template <class T>
void plain_categorical(const popout::Item& item, std::span<T> out) {
    const auto angle = static_cast<T>(item.orientation * std::numbers::pi / 90);
    const T curves[] = {std::cos(angle), -std::cos(angle), -std::sin(angle), std::sin(angle)};
    for (std::size_t c = 0; c < 4; ++c) {
        out[c] = curves[c] > T(1e-6) ? std::sqrt(std::sqrt(curves[c])) : 0;
        const T near = 1 - std::abs(static_cast<T>(item.colour) - static_cast<T>(c));
        out[4 + c] = near > 0 ? std::cbrt(near) : 0;
    }
    if (out.size() == 10) out[9] = 1 - (out[8] = static_cast<T>(item.size));
}

/// Orientation channels only, 20° wide.
template <class T>
void plain_circular(const popout::Item& item, std::span<T> out) {
    constexpr T pi = std::numbers::pi_v<T>;
    for (std::size_t c = 0; c < out.size(); ++c) {
        const T peak = 2 * pi * static_cast<T>(c) / static_cast<T>(out.size());
        const T exponent = (std::cos(static_cast<T>(item.orientation) * pi / 90 - peak) - 1);
        out[c] = std::exp(exponent * (T(20.25) / (pi * pi)));
    }
}

template <std::size_t channels, class T = float>
class PlainObserver {
public:
    using Row = std::array<T, channels>;

    PlainObserver() {
        for (std::size_t t = 0; t < 2; ++t) {
            alpha_[t].fill(prior[t]);
            beta_[t].fill(prior[1 - t]);
        }
        for (int i = 0; i < 25; ++i) {
            if (i != 12) closeness_[i] = static_cast<T>(1 / std::hypot(i / 5 - 2, i % 5 - 2));
        }
    }

    /// The rank of item 0, the target.
    double observe(const popout::Display& display) {
        tune(display);
        maps_.resize(display.size());
        display.grid().free ? contrast_pairs(display) : contrast_cells(display);
        return observe(maps_);
    }

    double observe(std::span<const Row> maps) {
        Row square{};
        Row linear{};
        for (std::size_t t = 0; t < 2; ++t) {
            for (std::size_t c = 0; c < channels; ++c) {
                const T total = alpha_[t][c] + beta_[t][c] - 1;
                const T ratio = (t == 0 ? total : -total) / (beta_[t][c] - 1);
                square[c] += ratio * (total - 1) / (alpha_[t][c] - 1);
                linear[c] -= 2 * ratio;
            }
        }
        double rank = 0.5;
        T target = 0;
        std::array<Row, 2> sums{};
        for (std::size_t i = 0; i < maps.size(); ++i) {
            const Row& f = maps[i];
            T saliency = 0;
            for (std::size_t c = 0; c < channels; ++c)
                saliency += (square[c] * f[c] + linear[c]) * f[c];
            for (std::size_t c = 0; c < channels; ++c) sums[i == 0 ? 1 : 0][c] += f[c];
            if (i == 0) target = saliency;
            rank += 0.5 * ((saliency > target ? 1 : 0) + (saliency >= target ? 1 : 0));
        }
        for (std::size_t t = 0; t < 2; ++t) {
            const auto count = static_cast<T>(t == 0 ? maps.size() - 1 : 1);
            for (std::size_t c = 0; c < channels; ++c) {
                alpha_[t][c] = T(0.3) * prior[t] + T(0.7) * (alpha_[t][c] + sums[t][c]);
                beta_[t][c] = T(0.3) * prior[1 - t] + T(0.7) * (beta_[t][c] + count - sums[t][c]);
            }
        }
        return rank;
    }

private:
    static constexpr T prior[] = {10, 25};

    void tune(const popout::Display& display) {
        if (!std::ranges::equal(kinds_, display.kinds())) {
            kinds_.assign(display.kinds().begin(), display.kinds().end());
            of_kind_.resize(kinds_.size());
            const auto respond =
                channels == 8 || channels == 10 ? plain_categorical<T> : plain_circular<T>;
            for (std::size_t k = 0; k < kinds_.size(); ++k) respond(kinds_[k], of_kind_[k]);
        }
        responses_.clear();
        for (const auto run : display.runs()) responses_.resize(run.end, of_kind_[run.kind]);
    }

    /// neighbours(add) calls add(other, closeness) for each of the item's.
    void activate(std::size_t item, auto neighbours) {
        const Row own = responses_[item];
        Row sum{};
        T total = T(0.5);
        neighbours([&](std::size_t other, T closeness) {
            total += closeness;
            for (std::size_t c = 0; c < channels; ++c)
                sum[c] += closeness * std::abs(own[c] - responses_[other][c]);
        });
        for (std::size_t c = 0; c < channels; ++c)
            maps_[item][c] = own[c] * (own[c] / 2 + sum[c]) / total;
    }

    void contrast_cells(const popout::Display& display) {
        const auto width = static_cast<popout::Cell>(display.grid().width);
        const auto corner = [&](std::size_t item) {
            const popout::Cell cell = display.cells()[item];
            return std::size_t{cell / width * (width + 4) + cell % width};
        };
        const std::size_t row = width + 4;
        image_.assign(row * (display.grid().height + 4), 0);
        for (std::size_t i = 0; i < display.size(); ++i)
            image_[corner(i) + 2 * row + 2] = static_cast<unsigned>(i + 1);
        for (std::size_t i = 0; i < display.size(); ++i) {
            activate(i, [&, first = &image_[corner(i)]](auto add) {
                for (std::size_t y = 0; y < 5; ++y) {
                    for (std::size_t x = 0; x < 5; ++x) {
                        if (const unsigned other = first[y * row + x])
                            add(other - 1, closeness_[5 * y + x]);
                    }
                }
            });
        }
    }

    void contrast_pairs(const popout::Display& display) {
        for (std::size_t i = 0; i < display.size(); ++i) {
            activate(i, [&, own = display.position(i)](auto add) {
                for (std::size_t other = 0; other < display.size(); ++other) {
                    const double dx = display.position(other).x - own.x;
                    const double dy = display.position(other).y - own.y;
                    if (other == i || std::max(std::abs(dx), std::abs(dy)) >= 2.5) continue;
                    add(other, 1 / std::sqrt(static_cast<T>(dx * dx + dy * dy)));
                }
            });
        }
    }

    std::array<Row, 2> alpha_{};
    std::array<Row, 2> beta_{};
    T closeness_[25]{};
    std::vector<popout::Item> kinds_;
    std::vector<Row> of_kind_;
    std::vector<Row> responses_;
    std::vector<Row> maps_;
    std::vector<unsigned> image_;  // Item numbers from 1, with an empty border.
};

}  // namespace bench
