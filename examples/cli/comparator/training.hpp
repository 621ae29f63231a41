// Trains one reading's networks, a seed each, on all cores.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/comparator/findings.hpp"
#include "cli/comparator/inputs.hpp"
#include "cli/comparator/reading.hpp"

namespace cli::comparator {

inline constexpr std::size_t usual_seeds = 200;
inline constexpr std::size_t max_seeds = 100'000;
/// The most numbers that one training may hold: 1 GB.
inline constexpr double max_training_values = 250e6;

struct Seeds {
    std::uint64_t first = 1;
    std::size_t count = usual_seeds;
    std::size_t threads = 0;

    /// "seeds 1 to 200".
    [[nodiscard]] std::string describe() const;
};

/// A seed draws the stimuli or their frequencies, the arrays and the initial weights.
struct Training {
    std::uint64_t seed;
    popout::Stimuli stimuli;
    popout::LearningCurves curves;
    popout::ComparatorWeights weights;
    Findings findings;
};

class Experiment {
public:
    /// Refuses at once what cannot be trained. The table, if any, must outlive the experiment.
    explicit Experiment(Reading reading, const PatternTable* table = nullptr,
                        const std::filesystem::path& weights = {});

    [[nodiscard]] const Reading& reading() const { return reading_; }
    [[nodiscard]] const PatternTable* table() const { return table_; }
    /// The updates that the weights have had at each record.
    [[nodiscard]] std::vector<double> record_times() const;

    /// `visit` is given each training, in order of seed, on the calling thread.
    Evidence run(const std::string& label, const Seeds& seeds,
                 const std::function<void(const Training&)>& visit = {}) const;

private:
    [[nodiscard]] popout::Stimuli stimuli_for(popout::Random& random) const;
    [[nodiscard]] Training train(std::uint64_t seed) const;

    Reading reading_;
    const PatternTable* table_;
    std::vector<std::uint64_t> records_;
    std::optional<popout::ComparatorWeights> start_;
    double values_held_ = 0;
};

}  // namespace cli::comparator
