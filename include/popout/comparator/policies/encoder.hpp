// The layers between the input and the gates.
#pragma once

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <utility>
#include <vector>

#include "popout/comparator/kernels/logistic.hpp"

namespace popout::inline POPOUT_ISA {

/// sizes() lists the hidden layers. activate(x) must lie in [0, 1], or the gates leak; slope(y) is
/// its derivative where it gives y.
template <class Policy>
concept EncoderPolicy = requires(const Policy& encoder, xsimd::batch<float> values) {
    { encoder.sizes() } -> std::convertible_to<std::vector<std::size_t>>;
    { encoder.activate(values) } -> std::same_as<xsimd::batch<float>>;
    { encoder.slope(values) } -> std::same_as<xsimd::batch<float>>;
};

/// Logistic layers. The paper's have 15 and 10 units.
class HiddenLayers {
public:
    using Values = xsimd::batch<float>;

    HiddenLayers() = default;
    HiddenLayers(std::initializer_list<std::size_t> sizes) : sizes_(sizes) {}
    explicit HiddenLayers(std::vector<std::size_t> sizes) : sizes_(std::move(sizes)) {}

    /// The paper's control: the input feeds the gates directly.
    static HiddenLayers none() { return HiddenLayers(std::vector<std::size_t>{}); }

    [[nodiscard]] const std::vector<std::size_t>& sizes() const { return sizes_; }
    static Values activate(Values x) { return detail::neural::logistic(x); }
    static Values slope(Values y) { return xsimd::fnma(y, y, y); }

private:
    std::vector<std::size_t> sizes_{15, 10};
};

}  // namespace popout::inline POPOUT_ISA
