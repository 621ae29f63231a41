// The patterns that a comparator learns to tell apart, in sets of similar ones.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "popout/detail/check.hpp"

namespace popout::inline POPOUT_ISA {

inline constexpr std::size_t max_patterns = 100'000;
inline constexpr std::size_t max_pattern_features = 100'000;
/// Patterns × features.
inline constexpr std::size_t max_pattern_values = 50'000'000;
inline constexpr Range pattern_feature_range = between(-1e6, 1e6);

struct Stimulus {
    std::string id;
    std::string set;
    /// How often it is the sample, relative to the others.
    double frequency = 1;
    std::vector<float> features;
};

inline double euclidean_distance(std::span<const float> a, std::span<const float> b) {
    if (a.size() != b.size()) refuse("patterns have ", a.size(), " and ", b.size(), " features");
    float sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i) sum += (a[i] - b[i]) * (a[i] - b[i]);
    return std::sqrt(sum);
}

/// Patterns and sets are numbered from 0, in the order of their first appearance.
class Stimuli {
public:
    /// A pattern that is refused leaves the collection as it was.
    void add(Stimulus pattern) {
        check(pattern);
        const std::size_t set = set_numbers_.try_emplace(pattern.set, sets_.size()).first->second;
        if (set == sets_.size()) sets_.emplace_back();
        sets_[set].push_back(size());
        set_of_.push_back(set);
        numbers_.emplace(pattern.id, size());
        patterns_.push_back(std::move(pattern));
    }

    [[nodiscard]] std::size_t size() const { return patterns_.size(); }
    [[nodiscard]] std::size_t width() const { return size() == 0 ? 0 : (*this)[0].features.size(); }
    const Stimulus& operator[](std::size_t pattern) const { return patterns_.at(pattern); }

    [[nodiscard]] std::size_t index_of(const std::string& id) const {
        const auto found = numbers_.find(id);
        if (found == numbers_.end()) refuse("no pattern has the id '", id, "'");
        return found->second;
    }

    /// The members of each set.
    [[nodiscard]] const std::vector<std::vector<std::size_t>>& sets() const { return sets_; }
    [[nodiscard]] std::size_t set_of(std::size_t pattern) const { return set_of_.at(pattern); }

    [[nodiscard]] double distance(std::size_t a, std::size_t b) const {
        return euclidean_distance((*this)[a].features, (*this)[b].features);
    }

    /// The mean distance between two of its members: the lower, the more similar the set.
    [[nodiscard]] double set_distance(std::size_t set) const {
        const auto& members = sets_.at(set);
        double sum = 0;
        for (std::size_t i = 0; i < members.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j) sum += distance(members[i], members[j]);
        }
        const auto count = static_cast<double>(members.size());
        return members.size() < 2 ? 0 : 2 * sum / (count * (count - 1));
    }

    void set_frequency(std::size_t set, double frequency) {
        check_range("frequency", frequency, frequency_range);
        for (const std::size_t member : sets_.at(set)) patterns_[member].frequency = frequency;
    }

private:
    static constexpr Range frequency_range = between(1e-6, 1e6);

    void check(const Stimulus& pattern) const {
        const std::string name = text("pattern '", pattern.id, "'");
        const auto& features = pattern.features;
        if (size() == max_patterns) refuse("there are more than ", max_patterns, " patterns");
        if (numbers_.contains(pattern.id)) refuse("two patterns have the id '", pattern.id, "'");
        check_range(name + "'s number of features", features.size(),
                    between(1, max_pattern_features));
        if (size() > 0 && features.size() != width()) {
            refuse(name, " has ", features.size(), " features, but those before it have ", width());
        }
        if ((size() + 1) * features.size() > max_pattern_values) {
            refuse("the patterns have more than ", max_pattern_values, " features in all");
        }
        check_range("the frequency of " + name, pattern.frequency, frequency_range);
        for (std::size_t i = 0; i < features.size(); ++i) {
            if (pattern_feature_range.contains(features[i])) continue;
            check_range(text("feature ", i + 1, " of ", name), features[i], pattern_feature_range);
        }
    }

    std::vector<Stimulus> patterns_;
    std::vector<std::size_t> set_of_;
    std::vector<std::vector<std::size_t>> sets_;
    std::unordered_map<std::string, std::size_t> numbers_;
    std::unordered_map<std::string, std::size_t> set_numbers_;
};

}  // namespace popout::inline POPOUT_ISA
