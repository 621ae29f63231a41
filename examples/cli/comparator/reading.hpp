// One way of reading the paper: every choice of stimuli, network, training and analysis.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/comparator/options.hpp"
#include "popout/comparator/analysis/similarity.hpp"
#include "popout/comparator/frequencies.hpp"
#include "popout/comparator/update_every.hpp"

namespace cli::comparator {

inline constexpr std::uint64_t max_updates = 1'000'000'000;
inline constexpr std::uint64_t max_records = 10'000;

/// The defaults are the paper's, as far as it says.
struct Reading {
    // What is left empty comes from the table of patterns, or else from the generator's defaults.
    std::optional<std::size_t> sets{};
    std::optional<std::size_t> members{};
    std::optional<std::size_t> width{};
    std::optional<double> flip{};
    std::optional<popout::FrequentSets> frequent{};
    std::optional<double> ratio{};

    std::vector<std::size_t> hidden{15, 10};
    std::size_t comparison = 20;

    bool exact_gradient = false;
    bool final_feedback = false;
    bool plain_momentum = false;
    double rate = 0.01;
    double momentum = 0.9;
    bool experiment_arrays = false;
    popout::UpdateEvery update_every = popout::UpdateEvery::pass;
    std::uint64_t updates = 4000;

    std::optional<std::uint64_t> record_every{};
    popout::SimilarityBins bins = popout::SimilarityBins::by_set;

    /// Refuses an unknown name, and a value that the setting cannot take.
    void apply(const Assignment& assignment);

    /// The updates after which the network is measured, from 0 to the last.
    [[nodiscard]] std::vector<std::uint64_t> records() const;

    bool operator==(const Reading&) const = default;
};

/// The parts of a list such as "15-10" or "lens,exact".
std::vector<std::string> split_at(const std::string& joined, char separator);

}  // namespace cli::comparator
