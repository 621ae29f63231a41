// A session replayed under changing parameters. Each stage of a trial is kept, and is run again
// only when a parameter of that stage, or of an earlier one, has changed.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "popout/display/generator.hpp"
#include "popout/experiment/replay.hpp"
#include "popout/experiment/session.hpp"
#include "popout/response/cue.hpp"

namespace popout::inline POPOUT_ISA {

/// Whatever the log leaves out is drawn from the trial's condition, `draws` times over. Each draw
/// is a whole history. The same numbers are drawn under any parameters.
template <class AnyObserver>
class SessionReplay {
public:
    using T = typename AnyObserver::Scalar;

    /// The session must outlive the replay. `noisy` says that saliency itself is random; if neither
    /// it nor any display is, one draw serves.
    SessionReplay(const Session& session, std::size_t draws, std::uint64_t seed, bool noisy)
        : session_(&session), seed_(seed) {
        DisplayGenerator generator(session.grid, session.places);
        for (bool varies = true; varies && draws_ < draws; ++draws_) {
            const Random start(seed, draws_, Purpose::displays);
            Random random = start;
            for (const LoggedTrial& trial : session.trials) {
                check_range("a trial's condition", trial.condition,
                            between(0, static_cast<double>(session.conditions.size()) - 1));
                displays_.push_back(generator.draw(session.conditions[trial.condition],
                                                   trial.set_size, trial.present, random,
                                                   trial.cells));
            }
            varies = noisy || random != start;
        }
        maps_.resize(displays_.size());
        saliency_.resize(displays_.size());
        ranks_.resize(displays_.size());
        cues_.resize(displays_.size());
    }

    [[nodiscard]] const Session& session() const { return *session_; }
    [[nodiscard]] std::size_t trials() const { return session_->trials.size(); }
    [[nodiscard]] std::size_t draws() const { return draws_; }

    /// Runs every stage from `first` up to the response. `models` holds one fresh observer a group.
    void run_from(Stage first, std::span<const AnyObserver> models) {
        std::vector<AnyObserver> observers(models.begin(), models.end());
        if (first == Stage::features) extract(observers);
        instruct(observers);
        for (std::size_t draw = 0; draw < draws_; ++draw) {
            auto instruction = instructions_.begin();
            ResponseState state;
            run(models, observers, draw, [&](AnyObserver& observer, std::size_t trial) {
                if (instruction != instructions_.end() && instruction->trial == trial) {
                    observer.set_task_gains((instruction++)->gains);
                }
                score(observer, draw * trials() + trial, state);
            });
        }
    }

    [[nodiscard]] Search<T> search(std::size_t draw, std::size_t trial) const {
        const std::size_t at = draw * trials() + trial;
        return {saliency_[at], displays_[at].targets(), ranks_[at], unit_, &displays_[at]};
    }

    /// What a competitive policy would read from search(draw, trial).
    [[nodiscard]] const Cue<>& cue(std::size_t draw, std::size_t trial) const {
        return cues_[draw * trials() + trial];
    }

    /// Calls visit(trial, response) for one simulated pass through the session. Passes take the
    /// draws in turn, each with noise of its own.
    template <class Visit>
    void respond(std::span<const AnyObserver> models, std::vector<AnyObserver>& observers,
                 std::size_t pass, Visit visit) const {
        run(models, observers, pass, [&](AnyObserver& observer, std::size_t trial) {
            // A stream for each trial keeps one trial's number of draws from shifting the next's.
            observer.seed(seed_, (pass + draws_) * trials() + trial);
            visit(trial, observer.respond(search(pass % draws_, trial)));
        });
    }

private:
    struct Instruction {
        std::size_t trial;
        std::vector<double> gains;
    };

    /// Hands one state from trial to trial, and so from one group's observer to another's.
    template <class Step>
    void run(std::span<const AnyObserver> models, std::vector<AnyObserver>& observers,
             std::size_t key, Step step) const {
        AnyObserver* last = nullptr;
        for (std::size_t trial = 0; trial < trials(); ++trial) {
            const std::size_t group = session_->trials[trial].group % observers.size();
            AnyObserver& observer = observers[group];
            if (last != &observer)
                observer.resume(last == nullptr ? models[group].state() : last->state());
            if (last == nullptr) observer.seed(seed_, key);
            last = &observer;
            step(observer, trial);
        }
    }

    void extract(std::vector<AnyObserver>& observers) {
        for (std::size_t at = 0; at < displays_.size(); ++at) {
            observers[session_->trials[at % trials()].group % observers.size()].extract(
                displays_[at], maps_[at]);
        }
    }

    void score(AnyObserver& observer, std::size_t at, ResponseState& state) {
        prefetch(std::min(at + 2, displays_.size() - 1));
        const Display& display = displays_[at];
        const Search<T> scored = observer.score(maps_[at], display.targets(), &display);
        saliency_[at] = scored.saliency;
        ranks_[at] = scored.rank;
        cues_[at] = read_cue(scored, state);
        unit_ = scored.unit;
        observer.learn(maps_[at], display.targets(), &display);
    }

    /// A session's maps outgrow the cache, and a replay would spend much of its time waiting.
    void prefetch(std::size_t at) const {
        const auto& rows = maps_[at].activations();
        const auto bytes = std::as_bytes(std::span(rows.plane(0), rows.plane(rows.planes())));
        for (std::size_t i = 0; i < bytes.size(); i += 64) __builtin_prefetch(&bytes[i]);
        __builtin_prefetch(displays_[at].cells().data());
        __builtin_prefetch(displays_[at].targets().data());
        __builtin_prefetch(saliency_[at].data());
    }

    /// Each block's gains come from its first draw, and are set again wherever the group changes.
    void instruct(std::vector<AnyObserver>& observers) {
        instructions_.clear();
        if (!observers[0].needs_instruction()) return;
        const std::vector<LoggedTrial>& logged = session_->trials;
        for (std::size_t first = 0, end = 0; first < trials(); first = end) {
            while (end < trials() && logged[end].block == logged[first].block) ++end;
            std::vector<Example<T>> examples;
            choose_examples(
                end - first, [&](std::size_t i) { return logged[first + i].present; },
                [&](std::size_t i) {
                    examples.push_back({maps_[first + i], {0}});
                });
            for (AnyObserver& observer : observers) observer.instruct(examples);
            const auto group = [&](std::size_t trial) {
                return logged[trial].group % observers.size();
            };
            for (std::size_t trial = first; trial < end; ++trial) {
                if (trial == first || group(trial) != group(trial - 1)) {
                    instructions_.push_back({trial, observers[group(trial)].task_gains()});
                }
            }
        }
    }

    const Session* session_;
    std::uint64_t seed_;
    std::size_t draws_ = 0;
    double unit_ = 1;
    // Indexed by draw × trials + trial.
    std::vector<Display> displays_;
    std::vector<FeatureMaps<T>> maps_;
    std::vector<Saliency<T>> saliency_;
    std::vector<double> ranks_;
    std::vector<Cue<>> cues_;
    std::vector<Instruction> instructions_;
};

}  // namespace popout::inline POPOUT_ISA
