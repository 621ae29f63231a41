#include "cli/comparator/reading.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "cli/io/numbers.hpp"
#include "cli/study/choice.hpp"
#include "popout/comparator/layout.hpp"

namespace cli::comparator {
namespace {

using Text = const std::string&;
using popout::between;

double number_in(Text name, Text value, const popout::Range& range) {
    const auto number = parse_number(value);
    if (number && range.contains(*number)) return *number;
    popout::refuse(name, " is ", quote(value), ", but must be a number ", range.describe());
}

std::uint64_t count_in(Text name, Text value, std::uint64_t low, std::uint64_t high) {
    const double number = parse_number(value).value_or(-1);
    if (number == std::floor(number) && number >= static_cast<double>(low) &&
        number <= static_cast<double>(high)) {
        return static_cast<std::uint64_t>(number);
    }
    popout::refuse(name, " is ", quote(value), ", but must be a whole number from ", low, " to ",
                   high);
}

std::vector<std::size_t> layer_sizes(Text name, Text value) {
    std::vector<std::size_t> sizes;
    if (name_key(value) == "none" || value == "0") return sizes;
    for (const std::string& size : split_at(value, '-')) {
        sizes.push_back(count_in(popout::text("a size in ", name, " (such as 15-10, or none)"),
                                 size, 1, popout::max_layer_units));
    }
    return sizes;
}

const Setting& setting_named(Text name) {
    std::vector<std::string> names;
    for (const Setting& setting : settings()) names.push_back(setting.name);
    return settings()[*index_of(choose("a setting", name, names), names)];
}

/// The values are in the order of the member's enumeration, or false and then true.
template <auto member, class Type = bool>
void read_choice(Reading& reading, Text name, Text value) {
    const auto names = split_at(setting_named(name).values, '|');
    reading.*member = static_cast<Type>(*index_of(choose(name, value, names), names));
}

template <auto member, std::uint64_t low, std::uint64_t high>
void read_count(Reading& reading, Text name, Text value) {
    reading.*member = count_in(name, value, low, high);
}

}  // namespace

std::vector<std::string> split_at(const std::string& joined, char separator) {
    std::vector<std::string> parts(1);
    for (const char letter : joined) {
        letter == separator ? void(parts.emplace_back()) : parts.back().push_back(letter);
    }
    return parts;
}

const std::vector<Setting>& settings() {
    using R = Reading;
    static const std::vector<Setting> all{
        {"updates", "N", "Weight updates to make (4000)", read_count<&R::updates, 0, max_updates>},
        {"gradient", "lens|exact", "Where the memory's error goes",
         read_choice<&R::exact_gradient>},
        {"feedback", "comparison|final", "On each comparison, or on the trial's answer",
         read_choice<&R::final_feedback>},
        {"optimiser", "dougs|plain", "Momentum with or without a bound on the gradient",
         read_choice<&R::plain_momentum>},
        {"rate", "NUMBER", "The learning rate (0.01)",
         [](R& reading, Text name, Text value) {
             reading.rate = number_in(name, value, between(1e-12, 1e6));
         }},
        {"momentum", "NUMBER", "The momentum (0.9)",
         [](R& reading, Text name, Text value) {
             reading.momentum = number_in(name, value, popout::unit_interval);
         }},
        {"update-every", "pass|trial", "What one update learns from",
         read_choice<&R::update_every, popout::UpdateEvery>},
        {"hidden", "SIZES", "The hidden layers (15-10), or none",
         [](R& reading, Text name, Text value) { reading.hidden = layer_sizes(name, value); }},
        {"comparison", "N", "Units in the comparison layer (20)",
         read_count<&R::comparison, 1, popout::max_layer_units>},
        {"arrays", "within-set|experiment", "Three items of one set, or 0 to 2 more from others",
         read_choice<&R::experiment_arrays>},
        {"frequent", "random|balanced|most-similar|least-similar|none",
         "Which half of the sets is frequent", read_choice<&R::frequent, popout::FrequentSets>},
        {"ratio", "NUMBER", "How much more frequent (20)",
         [](R& reading, Text name, Text value) {
             reading.ratio = number_in(name, value, between(1, 1e6));
         }},
        {"sets", "N", "Sets to generate (16), or to draw from --patterns (all)",
         read_count<&R::sets, 1, popout::max_patterns>},
        {"members", "N", "Patterns in a generated set (4)", read_count<&R::members, 4, 9>},
        {"width", "N", "Bits in a generated pattern (20)",
         read_count<&R::width, 1, popout::max_pattern_features>},
        {"flip", "NUMBER", "The chance that a bit differs from its set's prototype (0.2)",
         [](R& reading, Text name, Text value) {
             reading.flip = number_in(name, value, popout::unit_interval);
         }},
        {"bins", "set|array", "What is sorted into high and low similarity",
         read_choice<&R::bins, popout::SimilarityBins>},
        {"record-every", "N", "Updates between records (50, or 1/80 of a longer training)",
         read_count<&R::record_every, 1, max_updates>}};
    return all;
}

void Reading::apply(const Assignment& assignment) {
    const Setting& setting = setting_named(assignment.name);
    setting.read(*this, setting.name, assignment.value);
}

std::vector<std::uint64_t> Reading::records() const {
    const std::uint64_t step = record_every.value_or(std::max<std::uint64_t>(50, updates / 80));
    if (updates / step > max_records) {
        popout::refuse(updates, " updates would make more than ", max_records,
                       " records; raise record-every");
    }
    std::vector<std::uint64_t> times;
    for (std::uint64_t time = 0; time < updates; time += step) times.push_back(time);
    times.push_back(updates);
    return times;
}

}  // namespace cli::comparator
