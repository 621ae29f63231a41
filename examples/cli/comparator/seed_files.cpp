#include "cli/comparator/seed_files.hpp"

#include <utility>

#include "popout/comparator/saved_weights.hpp"

namespace cli::comparator {
namespace {

Names curve_columns(std::size_t layers) {
    Names names{"seed",       "updates",  "group",   "target",
                "distractor", "accuracy", "present", "absent"};
    for (std::size_t layer = 1; layer <= layers; ++layer)
        names.push_back(popout::text("distance", layer));
    return names;
}

Names seed_columns() {
    Names names{"seed"};
    for (const Measure& measure : measures()) names.emplace_back(measure.name);
    return names;
}

}  // namespace

SeedFiles::SeedFiles(OutputFolder& out, const Experiment& experiment, bool all_weights)
    : out_(out),
      times_(experiment.record_times()),
      all_weights_(all_weights),
      weights_(out.open("weights.csv")),
      pairs_(out, "pairs.csv", {"seed", "sample", "candidate", "match"}),
      curves_(out, "curves.csv", curve_columns(experiment.reading().hidden.size())),
      seeds_(out, "seeds.csv", seed_columns()) {}

void SeedFiles::add(const Training& training) {
    if (std::exchange(first_, false)) {
        weights_.write(save_weights(training.weights));
        write_patterns(out_, "stimuli.csv", training.stimuli);
    }
    if (all_weights_)
        out_.write(popout::text("weights_", training.seed, ".csv"), save_weights(training.weights));

    const popout::Lesson& lesson = training.curves.lesson();
    const auto id = [&](std::uint32_t row) -> const std::string& {
        return training.stimuli[lesson.patterns()[row]].id;
    };
    for (std::size_t i = 0; i < lesson.pairs().size(); ++i) {
        const auto [sample, candidate] = lesson.pairs()[i];
        pairs_.row(training.seed, id(sample), id(candidate), training.curves.last_match()[i]);
    }
    add_curves(training);
    seeds_.add(training.seed);
    for (const Measure& measure : measures()) seeds_.add(training.findings.*measure.member);
    seeds_.row();
}

void SeedFiles::add_curves(const Training& training) {
    for (std::size_t record = 0; record < times_.size(); ++record) {
        const popout::CurvePoint& point = training.curves.points()[record];
        const std::vector<double> unmeasured(point.similar_distances.size(), popout::missing);
        const auto write = [&](const char* group, const popout::ComparatorScores& scores,
                               const std::vector<double>& distances) {
            curves_.add(training.seed, static_cast<std::uint64_t>(times_[record]), group);
            // The network computes in floats: more digits would only fill the disk.
            for (const double score : {scores.target, scores.distractor, scores.accuracy(),
                                       scores.present, scores.absent}) {
                curves_.add(static_cast<float>(score));
            }
            for (const double distance : distances) curves_.add(static_cast<float>(distance));
            curves_.row();
        };
        write("all", point.all, unmeasured);
        write("frequent", point.frequent, unmeasured);
        write("rare", point.rare, unmeasured);
        write("similar", point.similar, point.similar_distances);
        write("dissimilar", point.dissimilar, point.dissimilar_distances);
    }
}

}  // namespace cli::comparator
