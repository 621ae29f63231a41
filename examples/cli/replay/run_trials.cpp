#include "cli/replay/run_trials.hpp"

#include <algorithm>
#include <cmath>

#include <popout/detail/threads.hpp>
#include <popout/experiment/replay.hpp>
#include <popout/saliency/search_order.hpp>

#include "cli/study/margin.hpp"

namespace cli {
namespace {

using Trials = std::span<const ListedTrial>;

/// Keeps its memory from one subject to the next.
class Replayer {
public:
    Replayer(const ReplayJob& job, Replayed& results)
        : job_(job),
          items_(job.items),
          results_(results),
          observer_(job.observers.model()),
          display_(job.placement.grid) {}

    void run_subject(Trials trials) {
        const std::uint32_t subject = trials[0].labels[subject_level];
        job_.observers.start(subject, observer_);
        for_each_run(trials, same_down_to(block_level, items_), [&](Trials block) {
            if (observer_.needs_instruction()) instruct(block);
            for (const ListedTrial& trial : block) run(trial);
        });
        job_.observers.finish(subject, observer_);
    }

private:
    void instruct(Trials block) {
        const auto has_target = [&](std::size_t trial) {
            return std::ranges::any_of(job_.list.rows_of(block[trial]), [&](std::uint32_t row) {
                return items_.rows[row].kind == RowKind::target;
            });
        };
        std::vector<popout::Example<float>> examples;
        popout::choose_examples(block.size(), has_target, [&](std::size_t trial) {
            show(block[trial]);
            examples.push_back({maps_, targets_});
        });
        observer_.instruct(examples);
    }

    void run(const ListedTrial& trial) {
        show(trial);
        if (&trial == job_.explained) results_.snapshot = Snapshot{observer_, display_, maps_};
        const popout::Display* display = items_.columns.place.empty() ? nullptr : &display_;
        const popout::Search<float> search = observer_.score(maps_, targets_, display);
        const popout::Response response = observer_.respond(search);
        observer_.learn(maps_, targets_, display);

        order_.sort(search.saliency);
        const auto rows = job_.list.rows_of(trial);
        for (std::size_t i = 0; i < search.saliency.size(); ++i) {
            results_.items[rows[i]] = {search.saliency[i], static_cast<float>(order_.ranks()[i])};
        }
        results_.trials[static_cast<std::size_t>(&trial - job_.list.trials.data())] = {
            .set_size = static_cast<std::uint32_t>(search.saliency.size()),
            .targets = static_cast<std::uint32_t>(targets_.size()),
            .answer = response.answer,
            .rt = static_cast<float>(response.rt),
            .inspected = static_cast<float>(response.inspected),
            .rank = search.present() ? static_cast<float>(search.rank) : NAN,
            .margin = margin_of(search.saliency, targets_)};
    }

    /// Fills the display, the maps and the targets.
    void show(const ListedTrial& trial) {
        display_.clear();
        targets_.clear();
        features_.clear();
        const ItemColumns& columns = items_.columns;
        const auto rows = job_.list.rows_of(trial);
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const RowKind kind = items_.rows[rows[i]].kind;
            if (kind == RowKind::target) targets_.push_back(i);
            if (kind != RowKind::empty) {
                add_item(rows[i]);
            } else if (rows.size() > 1) {
                items_.fail(rows[i], columns.features[0], "the item has no features; only a ",
                            "trial's one row may lack them, to stand for an empty display");
            }
        }
        if (columns.activations) {
            maps_.assign(std::span<const float>(features_), columns.features.size());
        } else {
            items_.blame(rows[0], columns.place[0], [&] { observer_.extract(display_, maps_); });
        }
    }

    void add_item(std::size_t index) {
        const ItemColumns& columns = items_.columns;
        const std::ptrdiff_t width = std::ssize(columns.features);
        const auto features = items_.features.begin() + static_cast<std::ptrdiff_t>(index) * width;
        popout::Item item;
        if (columns.activations) {
            features_.insert(features_.end(), features, features + width);
        } else {
            item = {features[0], features[1], width > 2 ? features[2] : popout::big};
        }
        if (columns.place.empty()) return;
        const ItemRow& row = items_.rows[index];
        items_.blame(index, columns.place[0], [&] {
            display_.add(
                item, job_.placement.of(row),
                row.kind == RowKind::target ? popout::Role::target : popout::Role::distractor);
        });
    }

    const ReplayJob& job_;
    const ItemTable& items_;
    Replayed& results_;
    Model observer_;
    popout::Display display_;
    Model::Maps maps_;
    std::vector<std::size_t> targets_;
    std::vector<float> features_;
    popout::SearchOrder order_;
};

}  // namespace

Replayed run_trials(const ReplayJob& job, std::size_t threads) {
    Replayed results{std::vector<ItemResult>(job.items.rows.size(), {NAN, NAN}),
                     std::vector<TrialResult>(job.list.trials.size())};
    std::vector<Trials> subjects;
    for_each_run(Trials(job.list.trials), same_down_to(subject_level, job.items),
                 [&](Trials trials) { subjects.push_back(trials); });
    const std::size_t parts = std::min<std::size_t>(subjects.size(), 256);
    popout::parallel_for(parts, threads, [&](std::size_t part) {
        Replayer replayer(job, results);
        const std::size_t end = subjects.size() * (part + 1) / parts;
        for (std::size_t i = subjects.size() * part / parts; i < end; ++i) {
            replayer.run_subject(subjects[i]);
        }
    });
    return results;
}

}  // namespace cli
