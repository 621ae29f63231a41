#include "cli/simulate/run_sweep.hpp"

#include <algorithm>
#include <limits>
#include <optional>

#include <popout/experiment/simulate.hpp>

#include "cli/io/progress.hpp"
#include "cli/model/model.hpp"
#include "cli/simulate/turns.hpp"
#include "cli/study/margin.hpp"

namespace cli {
namespace {

using popout::SimulatedTrial;

constexpr double max_run_trials = 1e15;
/// Observers × cells of the design, which bounds the memory of a summary.
constexpr double max_tallies = 1e7;
/// A thread holds at most this many rows, 8 MB, before it waits for its turn to write.
constexpr std::size_t rows_held = std::size_t{1} << 17;
constexpr std::size_t progress_step = std::size_t{1} << 16;

/// Counts how many of a block's targets in a row have looked alike.
class RepeatCounter {
public:
    std::size_t count(const SimulatedTrial& trial) {
        if (trial.trial == 0) last_.reset();
        if (!trial.type.present) return 0;
        const popout::Item& target = trial.display.item(trial.display.targets()[0]);
        repeats_ = last_ == target ? repeats_ + 1 : 0;
        last_ = target;
        return repeats_;
    }

private:
    std::optional<popout::Item> last_;
    std::size_t repeats_ = 0;
};

TrialRow row_of(const SimulatedTrial& trial, const Model& observer, std::size_t number,
                std::size_t repeats) {
    const auto targets = trial.display.targets();
    const bool present = !targets.empty();
    const popout::Item look = present ? trial.display.item(targets[0]) : popout::Item{};
    const popout::Position at = present ? trial.display.position(targets[0]) : popout::Position{};
    const auto of_target = [present](double value) {
        return present ? static_cast<float>(value) : std::numeric_limits<float>::quiet_NaN();
    };
    return {.trial = number,
            .block = static_cast<std::uint32_t>(trial.block),
            .condition = static_cast<std::uint32_t>(trial.type.condition),
            .set_size = static_cast<std::uint32_t>(trial.type.set_size),
            .present = present,
            .swapped = trial.type.swapped,
            .answer = trial.outcome.answer,
            .rt = static_cast<float>(trial.outcome.rt),
            .inspected = static_cast<float>(trial.outcome.inspected),
            .rank = of_target(trial.outcome.rank),
            .margin = margin_of(observer.saliency(), targets),
            .repeats = of_target(static_cast<double>(repeats)),
            .x = of_target(at.x),
            .y = of_target(at.y),
            .orientation = of_target(look.orientation),
            .colour = of_target(look.colour)};
}

struct SweepRun {
    const Study& study;
    const SweepReceiver& receiver;
    Progress progress;
    std::optional<PointResult> gathered{};  // Touched only by the job whose turn it is.

    void run(std::size_t point, std::size_t subject, const Turns::Ticket& ticket) {
        popout::Design design = study.design;
        ModelSpec model = study.model;
        study.sweep.apply(point, design, model);
        const std::vector<double> values = study.sweep.values(point);

        popout::Summary own(design, 1);
        const std::span<popout::Tally> tallies = own.tallies(0);
        RepeatTallies by_repeats;
        RepeatCounter counter;
        std::vector<TrialRow> rows;
        const auto write_rows = [&] {
            ticket.wait();
            if (!rows.empty()) receiver.trials(values, subject, rows);
            rows.clear();
        };
        std::size_t done = 0;
        std::size_t measured = 0;
        const auto visit = [&](const SimulatedTrial& trial, const Model& observer) {
            if (++done % progress_step == 0) progress.advance(progress_step);
            const std::size_t repeats = counter.count(trial);
            if (trial.practice) return;
            const popout::TrialType& type = trial.type;
            tallies[own.index({type.condition, type.set_size, type.present})].add(trial.outcome);
            const std::size_t bin = std::min(repeats, by_repeats.size() - 1);
            if (type.present) by_repeats[bin].add(trial.outcome);
            if (!receiver.trials) return;
            rows.push_back(row_of(trial, observer, ++measured, repeats));
            if (rows.size() == rows_held) write_rows();
        };
        popout::simulate_observer(Model(model), design, study.seed, subject, visit);
        progress.advance(done % progress_step);
        write_rows();

        if (subject == 0) gathered = PointResult{values, {design, study.observers}, {}};
        // After an earlier job has failed, there is nothing to add to.
        if (!gathered || gathered->values != values || gathered->repeats.size() != subject) return;
        std::ranges::copy(tallies, gathered->summary.tallies(subject).begin());
        gathered->repeats.push_back(by_repeats);
        if (subject + 1 == study.observers) receiver.point(*gathered);
    }
};

}  // namespace

Workload workload(const Study& study, const Shard& shard) {
    popout::check_range("observers", study.observers, popout::between(1, popout::max_observers));
    const auto observers = static_cast<double>(study.observers);
    const std::size_t cells = popout::Summary(study.design, 0).cells().size();
    popout::check_range("observers × conditions × set sizes",
                        observers * static_cast<double>(cells), popout::between(0, max_tallies));
    const std::size_t points = shard.end(study.sweep.size()) - shard.first(study.sweep.size());
    const double runs = observers * static_cast<double>(points);
    Workload trials;
    for (const popout::Block& block : popout::schedule(study.design)) {
        const std::size_t measured = block.trials.value_or(study.design.trials);
        trials.measured += runs * static_cast<double>(measured);
        trials.with_practice +=
            runs * static_cast<double>(measured + block.practice.value_or(study.design.practice));
    }
    popout::check_range("the number of trials in all", trials.with_practice,
                        popout::between(0, max_run_trials));
    return trials;
}

void run_sweep(const Study& study, const Shard& shard, std::size_t threads,
               const SweepReceiver& receiver) {
    const auto total = static_cast<std::size_t>(workload(study, shard).with_practice);
    SweepRun sweep{study, receiver, Progress("trials", total)};
    Turns turns;
    const std::size_t first = shard.first(study.sweep.size());
    const std::size_t jobs = (shard.end(study.sweep.size()) - first) * study.observers;
    popout::parallel_for(jobs, threads, [&](std::size_t job) {
        const Turns::Ticket ticket(turns, job);
        sweep.run(first + job / study.observers, job % study.observers, ticket);
    });
}

}  // namespace cli
