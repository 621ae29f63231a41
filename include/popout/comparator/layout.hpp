// A network's shape, and where each of its matrices lies in one flat, padded array.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "popout/comparator/kernels/matrix.hpp"
#include "popout/comparator/stimuli.hpp"

namespace popout::inline POPOUT_ISA {

inline constexpr std::size_t max_layer_units = 10'000;
inline constexpr std::size_t max_hidden_layers = 8;
inline constexpr std::size_t max_comparator_weights = 20'000'000;

/// A named matrix; a row is the unit that a weight comes from, and a column the one it goes to.
struct WeightMatrix {
    std::string name;
    std::size_t rows = 0;
    std::size_t columns = 0;
    /// The standard deviation of its initial values.
    double spread = 0;
    std::size_t offset = 0;
    std::size_t row_step = 0;
    std::size_t column_step = 1;

    [[nodiscard]] std::size_t size() const { return rows * columns; }

    /// A weight's place in the flat array.
    [[nodiscard]] std::size_t at(std::size_t row, std::size_t column) const {
        if (row >= rows || column >= columns) {
            refuse(name, " has no row ", row, ", column ", column,
                   ": in this network its shape is ", rows, " by ", columns, ", numbered from 0");
        }
        return offset + row * row_step + column * column_step;
    }
    /// Of the nth weight, counting row by row.
    [[nodiscard]] std::size_t index(std::size_t nth) const {
        return at(nth / columns, nth % columns);
    }

    bool operator==(const WeightMatrix&) const = default;
};

class WeightLayout {
public:
    /// A row for each input and then one of biases.
    struct Layer {
        std::size_t inputs = 0;
        std::size_t units = 0;
        std::size_t stride = 0;
        std::size_t offset = 0;

        template <class T>
        detail::neural::Rows<T> rows(T* flat) const {
            return {flat + offset, inputs, stride};
        }
        template <class T>
        T* bias(T* flat) const {
            return flat + offset + inputs * stride;
        }
    };

    WeightLayout(std::size_t inputs, const std::vector<std::size_t>& hidden,
                 std::size_t comparison_units) {
        constexpr double wide = 0.5;
        constexpr double narrow = 0.1;
        check_range("the number of inputs", inputs, between(1, max_pattern_features));
        check_range("the number of hidden layers", hidden.size(), between(0, max_hidden_layers));
        check_range("the comparison layer's size", comparison_units, between(1, max_layer_units));
        for (const std::size_t units : hidden) {
            check_range("a hidden layer's size", units, between(1, max_layer_units));
            const Layer layer = add_layer(inputs, units, detail::neural::padded(units));
            matrices_.push_back(
                {text('W', layers_.size()), inputs, units, wide, layer.offset, layer.stride});
            matrices_.push_back({text('b', layers_.size()), 1, units, wide, size_ - layer.stride});
            inputs = units;
        }
        // Wm and Wd lie side by side, so that one product gives a pattern's drives in both roles.
        const std::size_t units = comparison_units;
        const std::size_t half = detail::round_up(units, detail::neural::Narrow::size);
        const Layer drives = add_layer(inputs, units, 2 * half);
        matrices_.push_back({"Wm", inputs, units, narrow, drives.offset, drives.stride});
        matrices_.push_back({"Wd", inputs, units, narrow, drives.offset + half, drives.stride});
        matrices_.push_back({"bc", 1, units, narrow, size_ - drives.stride});
        // So do the weights to "match" and to "mismatch".
        response_ = {1, units, drives.stride, size_};
        matrices_.push_back({"Wo", units, 2, wide, size_, 1, half});
        matrices_.push_back({"bo", 1, 2, wide, size_ + drives.stride, 0, half});
        size_ += 2 * drives.stride;
        if (size_ > max_comparator_weights) {
            refuse("the network would have more than ", max_comparator_weights, " weights");
        }
    }

    [[nodiscard]] std::size_t inputs() const { return layers_.front().inputs; }
    [[nodiscard]] std::size_t hidden_layers() const { return layers_.size() - 1; }
    /// The hidden layers, and then the drives to the comparison layer.
    [[nodiscard]] const std::vector<Layer>& layers() const { return layers_; }
    [[nodiscard]] const Layer& response() const { return response_; }
    /// The length of the flat array.
    [[nodiscard]] std::size_t size() const { return size_; }

    /// W1, b1, W2, b2, … for the hidden layers; Wm, Wd, bc; Wo, bo.
    [[nodiscard]] const std::vector<WeightMatrix>& matrices() const { return matrices_; }
    [[nodiscard]] const WeightMatrix& matrix(std::string_view name) const {
        for (const WeightMatrix& matrix : matrices_) {
            if (matrix.name == name) return matrix;
        }
        refuse("a network of the shape ", describe(), " has no matrix '", name.substr(0, 40), "'");
    }

    /// "20-15-10-20": the input, the hidden layers and the comparison layer.
    [[nodiscard]] std::string describe() const {
        std::string sizes = text(inputs());
        for (const Layer& layer : layers_) sizes += text('-', layer.units);
        return sizes;
    }

    bool operator==(const WeightLayout& other) const { return matrices_ == other.matrices_; }

private:
    Layer add_layer(std::size_t inputs, std::size_t units, std::size_t stride) {
        layers_.push_back({inputs, units, stride, size_});
        size_ += (inputs + 1) * stride;
        return layers_.back();
    }

    std::vector<Layer> layers_;
    Layer response_;
    std::vector<WeightMatrix> matrices_;
    std::size_t size_ = 0;
};

}  // namespace popout::inline POPOUT_ISA
