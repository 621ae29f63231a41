// What one training shows, and what many show together.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "popout/comparator/analysis/curves.hpp"
#include "popout/experiment/estimate.hpp"

namespace cli::comparator {

/// When the match unit's first fall is measured.
inline constexpr std::uint64_t early_updates = 100;

/// A flag is 0 or 1. What the reading gives no way to measure is missing. Effects are differences
/// in accuracy: of frequency over all records, and of similarity at the last.
struct Findings {
    double diverged = 0;
    double accuracy = popout::missing;
    double learned = popout::missing;     ///< Accuracy reached 70%,
    double learned_at = popout::missing;  ///< after so many updates.
    double falls_first = popout::missing;
    double early_match = popout::missing;
    double frequency_effect = popout::missing;
    double frequent_better = popout::missing;
    double larger_for_targets = popout::missing;
    double present_effect = popout::missing;
    double absent_effect = popout::missing;
    double larger_on_absent = popout::missing;
    double hidden1_keeps = popout::missing;
    double hidden2_reverses = popout::missing;
    double similarity_effect = popout::missing;
    double reverses = popout::missing;
    double opposite = popout::missing;
    double shuffled = popout::missing;       ///< The share of shuffles that reverse.
    double beyond_chance = popout::missing;  ///< reverses − shuffled.
    double confound = popout::missing;       ///< LearningCurves::frequency_confound().
};

/// A training that diverged stays in every rate, as one that shows nothing.
Findings findings_of(const popout::LearningCurves& curves, bool diverged, popout::Random& random);

struct Measure {
    const char* name;
    double Findings::*member;
    bool is_share;
};

/// Every member of Findings.
std::span<const Measure> measures();

/// The findings of many seeds.
class Evidence {
public:
    void add(const Findings& findings) { seeds_.push_back(findings); }
    [[nodiscard]] const std::vector<Findings>& seeds() const { return seeds_; }

    /// The mean over seeds, with Wilson's 95% interval for a share and Student's for the rest.
    [[nodiscard]] popout::Estimate operator[](double Findings::*member) const;
    [[nodiscard]] bool has(double Findings::*member) const { return !values(member).empty(); }
    [[nodiscard]] double median(double Findings::*member) const;
    [[nodiscard]] std::size_t diverged() const;

    /// "98% (95–99)" for a share, and "0.120 (0.110 to 0.130)" for the rest.
    [[nodiscard]] std::string describe(double Findings::*member) const;

private:
    [[nodiscard]] std::vector<double> values(double Findings::*member) const;

    std::vector<Findings> seeds_;
};

}  // namespace cli::comparator
