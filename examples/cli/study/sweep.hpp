// A study's [sweep]: a grid of values for parameters, prevalence and swap_probability.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <popout/display/design.hpp>

#include "cli/model/model_spec.hpp"
#include "cli/study/setting.hpp"

namespace cli {

inline constexpr std::size_t max_sweep_points = 1'000'000;

struct SweepAxis {
    std::string name;
    std::vector<double> values;
};

/// Every combination of the axes' values, the last axis changing fastest. Without axes there is
/// one point, which changes nothing.
struct Sweep {
    std::vector<SweepAxis> axes{};

    [[nodiscard]] std::size_t size() const;
    /// One for each axis.
    [[nodiscard]] std::vector<double> values(std::size_t point) const;
    void apply(std::size_t point, popout::Design& design, ModelSpec& model) const;
};

/// What a sweep can vary with this model.
std::vector<popout::Parameter> sweepable(const ModelSpec& model);

Sweep read_sweep(const Setting& table, const ModelSpec& model);

}  // namespace cli
