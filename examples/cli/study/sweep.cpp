#include "cli/study/sweep.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include "cli/io/numbers.hpp"
#include "cli/study/choice.hpp"
#include "cli/study/model_options.hpp"

namespace cli {
namespace {

/// To 12 digits, so that a step of 0.1 gives 0.3 and not 0.30000000000000004.
double tidy(double value) {
    std::array<char, 32> digits{};
    const auto written = std::to_chars(digits.data(), digits.data() + digits.size(), value,
                                       std::chars_format::general, 12);
    return parse_number({digits.data(), written.ptr}).value_or(value);
}

std::vector<double> read_series(const Setting& table, const popout::Range& range) {
    table.allow({"from", "to", "count", "log"});
    const double from = table.at("from").number(range);
    const double to = table.at("to").number(range);
    std::vector<double> values(table.at("count").whole(popout::between(2, max_sweep_points)));
    bool log = false;
    table.read("log", log);
    if (log && (from <= 0 || to <= 0)) table.fail("a log series needs ends above 0");
    for (std::size_t i = 0; i < values.size(); ++i) {
        const double share = static_cast<double>(i) / static_cast<double>(values.size() - 1);
        const double value = log ? std::exp(std::lerp(std::log(from), std::log(to), share))
                                 : std::lerp(from, to, share);
        values[i] = std::clamp(tidy(value), std::min(from, to), std::max(from, to));
    }
    return values;
}

std::vector<double> read_values(const Setting& axis, const popout::Range& range) {
    if (axis.is_table()) return read_series(axis, range);
    std::vector<double> values;
    for (const Setting& value : axis.list()) values.push_back(value.number(range));
    return values;
}

}  // namespace

std::size_t Sweep::size() const {
    std::size_t points = 1;
    for (const SweepAxis& axis : axes) points *= axis.values.size();
    return points;
}

std::vector<double> Sweep::values(std::size_t point) const {
    std::vector<double> result(axes.size());
    for (std::size_t i = axes.size(); i-- > 0; point /= axes[i].values.size()) {
        result[i] = axes[i].values[point % axes[i].values.size()];
    }
    return result;
}

void Sweep::apply(std::size_t point, popout::Design& design, ModelSpec& model) const {
    const std::vector<double> at_point = values(point);
    for (std::size_t i = 0; i < axes.size(); ++i) {
        if (axes[i].name == "prevalence") {
            design.prevalence = at_point[i];
        } else if (axes[i].name == "swap_probability") {
            design.swap_probability = at_point[i];
        } else {
            model.values.push_back({axes[i].name, at_point[i]});
        }
    }
}

std::vector<popout::Parameter> sweepable(const ModelSpec& model) {
    std::vector<popout::Parameter> parameters = default_parameters(model);
    parameters.push_back({.name = "prevalence", .range = popout::unit_interval});
    parameters.push_back({.name = "swap_probability", .range = popout::unit_interval});
    return parameters;
}

Sweep read_sweep(const Setting& table, const ModelSpec& model) {
    Sweep sweep;
    if (table.entries().empty()) return sweep;
    const std::vector<popout::Parameter> known = sweepable(model);
    table.allow(names_of(known));
    for (const Setting& entry : table.entries()) {
        const popout::Parameter& parameter = known[*index_of(entry.key(), names_of(known))];
        sweep.axes.push_back({parameter.name, read_values(table.at(entry.key()), parameter.range)});
        if (sweep.size() > max_sweep_points) {
            entry.fail("with ", parameter.name, " the sweep has ", sweep.size(),
                       " points, but the limit is ", max_sweep_points);
        }
    }
    return sweep;
}

}  // namespace cli
