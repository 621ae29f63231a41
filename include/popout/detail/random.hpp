// Random streams with the library's own distributions: those of std:: differ between platforms.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <utility>

#include "popout/detail/isa.hpp"

namespace popout::inline POPOUT_ISA {

/// What a stream is for. Drawing more from one stream never shifts another, so that models can be
/// compared on identical displays.
enum class Purpose : std::uint8_t {
    general,
    displays,
    sequence,
    saliency_noise,
    response,
    instruction,
    stimuli,
    weights,
    resampling
};

/// SplitMix64 (Steele, Lea & Flood, 2014), keyed by seed, observer and purpose.
class Random {
public:
    explicit constexpr Random(std::uint64_t seed = 1, std::uint64_t observer = 0,
                              Purpose purpose = Purpose::general)
        : state_(mix(mix(mix(seed + step) + observer) + static_cast<std::uint64_t>(purpose))) {}

    constexpr std::uint64_t next() { return mix(state_ += step); }

    /// The next values of next(), in a loop that the compiler can vectorise.
    template <std::size_t count>
    std::array<std::uint64_t, count> words() {
        std::array<std::uint64_t, count> result;
        std::uint64_t counter = state_;
        for (std::uint64_t& word : result) word = mix(counter += step);
        state_ = counter;
        return result;
    }

    /// In [0, 1).
    double uniform() {
        return static_cast<double>(static_cast<std::int64_t>(next() >> 11)) * 0x1p-53;
    }

    bool chance(double probability) { return uniform() < probability; }

    /// In [0, bound).
    std::size_t below(std::size_t bound) {
        return static_cast<std::size_t>(static_cast<__uint128_t>(next()) * bound >> 64);
    }

    /// With mean 1.
    double exponential() { return -std::log(1 - uniform()); }

    /// Standard normal, by Marsaglia's polar method.
    double normal() {
        while (true) {
            const double x = 2 * uniform() - 1;
            const double y = 2 * uniform() - 1;
            const double radius = x * x + y * y;
            if (radius < 1 && radius > 0) return x * std::sqrt(-2 * std::log(radius) / radius);
        }
    }

    template <class Sequence>
    void shuffle(Sequence& values) {
        for (std::size_t left = std::size(values); left > 1; --left) {
            std::swap(values[left - 1], values[below(left)]);
        }
    }

    /// The whole state, for saving a stream and resuming it.
    [[nodiscard]] constexpr std::uint64_t state() const { return state_; }
    constexpr void resume(std::uint64_t state) { state_ = state; }

    bool operator==(const Random&) const = default;

    static constexpr std::uint64_t step = 0x9e3779b97f4a7c15;

    /// A one-to-one scrambling of the bits.
    static constexpr std::uint64_t mix(std::uint64_t bits) {
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31);
    }

private:
    std::uint64_t state_;
};

}  // namespace popout::inline POPOUT_ISA
