#include "cli/comparator/findings.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numeric>

#include "cli/io/numbers.hpp"

namespace cli::comparator {
namespace {

using popout::CurvePoint;
using popout::missing;

double flag_if_positive(double difference) {
    if (std::isnan(difference)) return missing;
    return difference > 0 ? 1 : 0;
}

void find_learning(Findings& found, const std::vector<CurvePoint>& points) {
    found.accuracy = points.back().all.accuracy();
    const auto learned = std::ranges::find_if(
        points, [](const CurvePoint& point) { return point.all.accuracy() >= 0.7; });
    found.learned = learned != points.end() ? 1 : 0;
    if (learned != points.end()) found.learned_at = static_cast<double>(learned->updates);

    const CurvePoint& start = points.front();
    const auto early = std::ranges::find(points, early_updates, &CurvePoint::updates);
    if (start.updates != 0 || early == points.end()) return;
    found.falls_first = flag_if_positive(std::min(start.all.target - early->all.target,
                                                  start.all.distractor - early->all.distractor));
    found.early_match = (early->all.target + early->all.distractor) / 2;
}

/// Averaged over the training, since the effects shrink as a network nears the ceiling.
void find_frequency(Findings& found, const std::vector<CurvePoint>& points) {
    using Scores = popout::ComparatorScores;
    const auto effect = [&](auto score) {
        double sum = 0;
        for (const CurvePoint& point : points) {
            sum += std::invoke(score, point.frequent) - std::invoke(score, point.rare);
        }
        return sum / static_cast<double>(points.size());
    };
    found.frequency_effect = effect(&Scores::accuracy);
    found.frequent_better = flag_if_positive(found.frequency_effect);
    // For a distractor, a lower match is better.
    found.larger_for_targets =
        flag_if_positive(effect(&Scores::target) + effect(&Scores::distractor));
    found.present_effect = effect(&Scores::present);
    found.absent_effect = effect(&Scores::absent);
    found.larger_on_absent = flag_if_positive(found.absent_effect - found.present_effect);
}

void find_similarity(Findings& found, const popout::LearningCurves& curves,
                     popout::Random& random) {
    const std::vector<double> effect = curves.similarity_effect();
    if (std::isnan(effect.front())) return;
    const CurvePoint& last = curves.points().back();
    const auto gap = [&](std::size_t layer) {
        if (layer >= last.similar_distances.size()) return missing;
        return last.dissimilar_distances[layer] - last.similar_distances[layer];
    };
    found.hidden1_keeps = flag_if_positive(gap(0));
    found.hidden2_reverses = flag_if_positive(-gap(1));
    found.similarity_effect = effect.back();
    found.confound = curves.frequency_confound();

    const popout::ReversalCriterion reversal;
    if (effect.size() < 2 * reversal.records) return;
    found.reverses = reversal.rises(effect) ? 1 : 0;
    found.opposite = reversal.falls(effect) ? 1 : 0;
    constexpr int shuffles = 20;
    double reversed = 0;
    for (int i = 0; i < shuffles; ++i)
        reversed += reversal.rises(curves.shuffled_effect(random)) ? 1 : 0;
    found.shuffled = reversed / shuffles;
}

bool is_share(double Findings::*member) {
    return std::ranges::find(measures(), member, &Measure::member)->is_share;
}

popout::Estimate wilson(double share, double count) {
    constexpr double z = 1.959964;
    const double pull = z * z / count;
    const double centre = (share + pull / 2) / (1 + pull);
    const double reach = std::sqrt(pull * share * (1 - share) + pull * pull / 4) / (1 + pull);
    return {share, std::clamp(centre - reach, 0.0, share), std::clamp(centre + reach, share, 1.0)};
}

}  // namespace

Findings findings_of(const popout::LearningCurves& curves, bool diverged, popout::Random& random) {
    Findings found;
    find_learning(found, curves.points());
    find_frequency(found, curves.points());
    find_similarity(found, curves, random);
    for (const Measure& measure : measures()) {
        if (diverged && measure.is_share && !std::isnan(found.*measure.member))
            found.*measure.member = 0;
    }
    found.diverged = diverged ? 1 : 0;
    found.beyond_chance = found.reverses - found.shuffled;
    return found;
}

std::span<const Measure> measures() {
    using F = Findings;
    static constexpr std::array<Measure, 20> all{
        {{"diverged", &F::diverged, true},
         {"accuracy", &F::accuracy, false},
         {"learned", &F::learned, true},
         {"learned_at", &F::learned_at, false},
         {"falls_first", &F::falls_first, true},
         {"early_match", &F::early_match, false},
         {"frequency_effect", &F::frequency_effect, false},
         {"frequent_better", &F::frequent_better, true},
         {"larger_for_targets", &F::larger_for_targets, true},
         {"present_effect", &F::present_effect, false},
         {"absent_effect", &F::absent_effect, false},
         {"larger_on_absent", &F::larger_on_absent, true},
         {"hidden1_keeps", &F::hidden1_keeps, true},
         {"hidden2_reverses", &F::hidden2_reverses, true},
         {"similarity_effect", &F::similarity_effect, false},
         {"reverses", &F::reverses, true},
         {"opposite", &F::opposite, true},
         {"shuffled", &F::shuffled, true},
         {"beyond_chance", &F::beyond_chance, false},
         {"confound", &F::confound, false}}};
    static_assert(sizeof(Findings) == all.size() * sizeof(double), "a finding is not listed");
    return all;
}

std::vector<double> Evidence::values(double Findings::*member) const {
    std::vector<double> known;
    for (const Findings& seed : seeds_) {
        if (!std::isnan(seed.*member)) known.push_back(seed.*member);
    }
    return known;
}

popout::Estimate Evidence::operator[](double Findings::*member) const {
    const std::vector<double> known = values(member);
    const popout::Estimate mean = popout::estimate(known);
    if (known.empty() || !is_share(member)) return mean;
    const auto count = static_cast<double>(known.size());
    return wilson(std::accumulate(known.begin(), known.end(), 0.0) / count, count);
}

double Evidence::median(double Findings::*member) const {
    std::vector<double> known = values(member);
    if (known.empty()) return missing;
    std::ranges::sort(known);
    return (known[known.size() / 2] + known[(known.size() - 1) / 2]) / 2;
}

std::size_t Evidence::diverged() const {
    return static_cast<std::size_t>(std::ranges::count(seeds_, 1.0, &Findings::diverged));
}

std::string Evidence::describe(double Findings::*member) const {
    const auto [mean, low, high] = (*this)[member];
    if (std::isnan(low)) return fixed(mean, 3);
    if (is_share(member)) {
        return popout::text(fixed(100 * mean, 0), "% (", fixed(100 * low, 0), "–",
                            fixed(100 * high, 0), ')');
    }
    return popout::text(fixed(mean, 3), " (", fixed(low, 3), " to ", fixed(high, 3), ')');
}

}  // namespace cli::comparator
