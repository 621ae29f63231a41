// A layer's inputs X, a row per pattern, with the two products that the layer takes of them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "popout/comparator/kernels/binary_product.hpp"
#include "popout/comparator/stimuli.hpp"

namespace popout::inline POPOUT_ISA {
namespace detail::neural {

/// Views any numbers.
class DenseRows {
public:
    explicit DenseRows(Rows<const float> rows) : rows_(rows) {}

    [[nodiscard]] std::size_t count() const { return rows_.count; }

    /// out = X·weights + bias.
    void times(Rows<const float> weights, const float* bias, Rows<float> out) const {
        multiply({scalars(rows_), weights, bias, out});
    }

    /// out = Xᵀ·deltas.
    void transposed_times(Rows<const float> deltas, Rows<float> out) const {
        multiply({scalars(rows_).transposed(), deltas, nullptr, out});
    }

private:
    Rows<const float> rows_;
};

/// Owns stimuli, and multiplies faster when they are binary.
class PatternRows {
public:
    PatternRows() = default;

    PatternRows(const Stimuli& stimuli, std::span<const std::size_t> chosen)
        : count_(chosen.size()), width_(stimuli.width()) {
        for (const std::size_t pattern : chosen) {
            const auto& features = stimuli[pattern].features;
            values_.insert(values_.end(), features.begin(), features.end());
        }
        in_unit_interval_ =
            std::all_of(values_.begin(), values_.end(), [](float x) { return x >= 0 && x <= 1; });
        // A table of 16 sums pays only when many rows consult it.
        binary_ = count_ >= 16 && std::all_of(values_.begin(), values_.end(),
                                              [](float x) { return x == 0 || x == 1; });
        if (binary_) {
            bits_ = BinaryMatrix(dense(), count_, width_);
            transposed_bits_ = BinaryMatrix(dense().transposed(), width_, count_);
        }
    }

    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] bool in_unit_interval() const { return in_unit_interval_; }
    [[nodiscard]] std::span<const float> pattern(std::size_t row) const {
        return {&values_[row * width_], width_};
    }

    void times(Rows<const float> weights, const float* bias, Rows<float> out) const {
        apply(bits_, {dense(), weights, bias, out});
    }

    void transposed_times(Rows<const float> deltas, Rows<float> out) const {
        apply(transposed_bits_, {dense().transposed(), deltas, nullptr, out});
    }

private:
    [[nodiscard]] Scalars dense() const { return {values_.data(), width_}; }

    void apply(const BinaryMatrix& bits, const Product& product) const {
        binary_ ? bits.multiply(product) : multiply(product);
    }

    std::size_t count_ = 0;
    std::size_t width_ = 0;
    bool in_unit_interval_ = true;
    bool binary_ = false;
    std::vector<float> values_;
    BinaryMatrix bits_;
    BinaryMatrix transposed_bits_;
};

}  // namespace detail::neural
}  // namespace popout::inline POPOUT_ISA
