// The comparator as the equations state it: double precision, one comparison at a time.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "popout/comparator.hpp"

namespace comparator_test {

using popout::text;
using Values = std::vector<double>;

class Oracle {
public:
    explicit Oracle(const popout::ComparatorWeights& weights)
        : hidden_layers_(weights.layout().hidden_layers()) {
        for (const auto& matrix : weights.layout().matrices()) {
            const auto values = weights.matrix(matrix.name);
            matrices[matrix.name].assign(values.begin(), values.end());
        }
    }

    [[nodiscard]] Values encode(std::span<const float> pattern) const {
        Values h(pattern.begin(), pattern.end());
        for (std::size_t i = 1; i <= hidden_layers_; ++i) {
            h = squash(add_product(matrices.at(text('b', i)), h, text('W', i)));
        }
        return h;
    }

    [[nodiscard]] Values compare(const Values& sample, const Values& candidate) const {
        return squash(add_product(add_product(matrices.at("bc"), sample, "Wm"), candidate, "Wd"));
    }

    [[nodiscard]] double match(const Values& sample, const Values& candidate) const {
        const Values response = add_product(matrices.at("bo"), compare(sample, candidate), "Wo");
        return 1 / (1 + std::exp(response[1] - response[0]));
    }

    /// Cross-entropy on each comparison, or on the trial's answer. codes(sample, candidate) gives
    /// the sample's code and the candidate's.
    template <class Codes>
    [[nodiscard]] double loss(std::span<const popout::SearchArray> arrays, bool final_response,
                              Codes codes) const {
        double loss = 0;
        for (const auto& array : arrays) {
            double none = 1;
            for (const std::size_t candidate : array.candidates) {
                const auto [held, seen] = codes(array.sample, candidate);
                const double m = match(held, seen);
                none *= 1 - m;
                if (!final_response)
                    loss -= array.weight * std::log(candidate == array.sample ? m : 1 - m);
            }
            if (final_response) loss -= array.weight * std::log(array.present() ? 1 - none : none);
        }
        return loss;
    }

    std::map<std::string, Values> matrices;

private:
    [[nodiscard]] Values add_product(Values sums, const Values& x, const std::string& name) const {
        const Values& w = matrices.at(name);
        for (std::size_t i = 0; i < x.size(); ++i) {
            for (std::size_t j = 0; j < sums.size(); ++j) sums[j] += x[i] * w[i * sums.size() + j];
        }
        return sums;
    }

    static Values squash(Values values) {
        for (double& value : values) value = 1 / (1 + std::exp(-value));
        return values;
    }

    std::size_t hidden_layers_;
};

/// A random shape and stimuli to suit it: binary or graded, and with any remainder of a register.
struct RandomCase {
    explicit RandomCase(std::uint64_t seed, std::size_t largest) : random(seed) {
        for (std::size_t layers = seed % 3; layers > 0; --layers)
            hidden.push_back(1 + random.below(largest));
        comparison_units = 1 + random.below(largest);
        const auto binary = popout::StimulusGenerator{.sets = 4 + random.below(4),
                                                      .members = 4 + random.below(2),
                                                      .width = 6 + random.below(2 * largest),
                                                      .frequency_ratio = 3}(random);
        for (std::size_t i = 0; i < binary.size(); ++i) {
            popout::Stimulus pattern = binary[i];
            for (float& x : pattern.features)
                x = seed % 2 == 0 ? x : static_cast<float>(random.uniform());
            stimuli.add(pattern);
        }
        arrays = seed % 5 == 0 ? experiment_arrays(stimuli, random) : within_set_arrays(stimuli);
    }

    template <class Net>
    Net network() {
        return Net({.inputs = stimuli.width(),
                    .encoder = popout::HiddenLayers(hidden),
                    .comparison_units = comparison_units,
                    .seed = random.next()});
    }

    popout::Random random;
    std::vector<std::size_t> hidden;
    std::size_t comparison_units = 0;
    popout::Stimuli stimuli;
    std::vector<popout::SearchArray> arrays;
};

inline popout::Stimuli papers_stimuli(std::uint64_t seed = 1) {
    popout::Random random(seed, 0, popout::Purpose::stimuli);
    return popout::StimulusGenerator{}(random);
}

template <class A, class B>
double largest_gap(const A& a, const B& b) {
    double largest = a.size() == b.size() ? 0 : HUGE_VAL;
    auto other = b.begin();
    for (auto one = a.begin(); one != a.end() && other != b.end(); ++one, ++other) {
        const double gap = std::abs(static_cast<double>(*one) - static_cast<double>(*other));
        largest = std::isnan(gap) ? HUGE_VAL : std::max(largest, gap);
    }
    return largest;
}

/// The message with which the call is refused.
template <class Call>
std::string refusal(Call call) {
    try {
        call();
    } catch (const std::invalid_argument& error) {
        return error.what();
    }
    return "(not refused)";
}

}  // namespace comparator_test

#define CHECK_REFUSED(call, part)                                                               \
    do {                                                                                        \
        const std::string message = comparator_test::refusal([&] { static_cast<void>(call); }); \
        CHECK_MESSAGE(message.find(part) != std::string::npos, message);                        \
    } while (false)
