// Binary patterns in sets of similar ones. Their number, length and density are the paper's; the
// prototypes and flips are a reconstruction.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "popout/comparator/frequencies.hpp"

namespace popout::inline POPOUT_ISA {

struct StimulusGenerator {
    std::size_t sets = 16;
    std::size_t members = 4;
    std::size_t width = 20;
    /// The chance that a member differs from its set's prototype in any one bit.
    double flip = 0.2;
    FrequentSets frequent = FrequentSets::random;
    double frequency_ratio = papers_frequency_ratio;

    /// Member 2 of set 13 has the id "132".
    Stimuli operator()(Random& random) const {
        check_range("members", members, between(1, 9));
        check_range("sets", sets, between(1, max_patterns));
        check_range("width", width, between(1, max_pattern_features));
        check_range("flip", flip, unit_interval);
        check_range("sets × members", sets * members, between(1, max_patterns));
        check_range("sets × members × width", sets * members * width,
                    between(1, max_pattern_values));
        Stimuli stimuli;
        for (std::size_t set = 1; set <= sets; ++set) {
            std::size_t member = 0;
            for (const auto& features : draw_members(random)) {
                stimuli.add({text(set, ++member), text(set), 1, features});
            }
        }
        assign_frequencies(stimuli, random, frequent, frequency_ratio);
        return stimuli;
    }

private:
    std::vector<std::vector<float>> draw_members(Random& random) const {
        constexpr std::size_t most_attempts = 10'000;
        std::vector<float> prototype(width);
        std::fill_n(prototype.begin(), width / 2, 1.0F);
        random.shuffle(prototype);
        std::vector<std::vector<float>> drawn;
        for (std::size_t attempt = 0; drawn.size() < members; ++attempt) {
            if (attempt == most_attempts) {
                refuse("cannot draw ", members, " distinct patterns of ", width,
                       " bits with a flip probability of ", flip);
            }
            std::vector<float> member = prototype;
            for (float& bit : member) bit = random.chance(flip) ? 1 - bit : bit;
            if (std::count(drawn.begin(), drawn.end(), member) == 0) drawn.push_back(member);
        }
        return drawn;
    }
};

}  // namespace popout::inline POPOUT_ISA
