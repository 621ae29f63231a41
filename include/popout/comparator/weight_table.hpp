// Weights as rows of (matrix, row, column, value). docs/comparator.md describes the format.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "popout/comparator/weights.hpp"

namespace popout::inline POPOUT_ISA {

inline constexpr int weight_format_version = 1;
inline constexpr std::string_view velocity_prefix = "velocity_";

/// Gathers rows, in any order, into weights of a known shape.
class WeightTable {
public:
    explicit WeightTable(WeightLayout layout)
        : weights_(std::move(layout)), seen_(2 * weights_.layout().size()) {}

    void add(std::string_view name, std::size_t row, std::size_t column, double value) {
        ++rows_;
        if (name == "end") return read_count(name, value, promised_rows_);
        if (name == "updates") return read_count(name, value, updates_);
        if (name == "format") {
            if (value != weight_format_version) {
                refuse("the weights are in format ", value,
                       ", but this version of popout reads format ", weight_format_version);
            }
            return read_count(name, value, format_);
        }
        const bool velocity = name.starts_with(velocity_prefix);
        const std::size_t index = weights_.layout()
                                      .matrix(name.substr(velocity ? velocity_prefix.size() : 0))
                                      .at(row, column);
        // Wider than max_weight, so that a training that diverged can be loaded and looked at.
        check_range("the value", value, between(-max_diverged_weight, max_diverged_weight));
        if (seen_[place(index, velocity)]) {
            refuse(name, " has two values for row ", row, ", column ", column);
        }
        seen_[place(index, velocity)] = true;
        has_velocity_ = has_velocity_ || velocity;
        (velocity ? weights_.velocity() : weights_.values())[index] = static_cast<float>(value);
    }

    /// Throws unless every weight has come.
    [[nodiscard]] ComparatorWeights finish() && {
        if (format_ && !promised_rows_) refuse("the weights are cut short: there is no 'end' row");
        if (promised_rows_ && *promised_rows_ != rows_) {
            refuse("the weights are cut short or were edited: the 'end' row counts ",
                   *promised_rows_, " rows, but there are ", rows_);
        }
        require_all(false);
        if (has_velocity_) require_all(true);
        weights_.set_updates(updates_.value_or(0));
        return std::move(weights_);
    }

private:
    static std::size_t place(std::size_t index, bool velocity) {
        return 2 * index + (velocity ? 1 : 0);
    }

    static void read_count(std::string_view name, double value,
                           std::optional<std::uint64_t>& count) {
        if (count) refuse("there are two '", name, "' rows");
        if (!between(0, 0x1p53).contains(value) || value != std::floor(value)) {
            refuse("'", name, "' is ", value, ", but must be a count");
        }
        count = static_cast<std::uint64_t>(value);
    }

    void require_all(bool velocity) const {
        for (const WeightMatrix& matrix : weights_.layout().matrices()) {
            for (std::size_t nth = 0; nth < matrix.size(); ++nth) {
                if (seen_[place(matrix.index(nth), velocity)]) continue;
                refuse(velocity ? velocity_prefix : "", matrix.name, " has no value for row ",
                       nth / matrix.columns, ", column ", nth % matrix.columns,
                       ": the weights are cut short, or of another shape than this network's ",
                       weights_.layout().describe());
            }
        }
    }

    ComparatorWeights weights_;
    std::vector<bool> seen_;
    bool has_velocity_ = false;
    std::uint64_t rows_ = 0;
    std::optional<std::uint64_t> format_;
    std::optional<std::uint64_t> updates_;
    std::optional<std::uint64_t> promised_rows_;
};

}  // namespace popout::inline POPOUT_ISA
