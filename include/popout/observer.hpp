// Observer: one policy of each kind, and the state that they build up over trials.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "popout/observer_parts.hpp"

namespace popout::inline POPOUT_ISA {

/// What happened on one trial.
struct Outcome {
    bool present = false;
    bool answer = false;   ///< "Present".
    double rank = 0;       ///< Of the most salient target; 0 if there is none.
    double rt = 0;         ///< In ms.
    double inspected = 0;  ///< How many items were looked at.

    [[nodiscard]] bool correct() const { return answer == present; }
    bool operator==(const Outcome&) const = default;
};

/// The first step of a trial that a parameter affects.
enum class Stage : std::uint8_t { features, guidance, response };

/// Everything that trials change.
struct ObserverState {
    BetaStatistics statistics;
    PlaceStatistics places{};
    ResponseState response{};
    Random noise = Random();
};

/// `Observer<>` is the paper's model. Each template or constructor argument, in any order,
/// replaces one part; a std::variant of policies leaves the choice until run time.
template <class... Given>
class Observer {
    using Part = detail::Part;
    using Parts = detail::Parts<Given...>;

public:
    using Scalar = typename Parts::Scalar;
    using FrontEndType = typename Parts::FrontEnd;
    using Ranker = typename Parts::Ranker;
    using Responder = typename Parts::Responder;

    Observer() : Observer(Priors{}) {}

    template <detail::PartOf<Observer>... Values>
    explicit Observer(const Values&... values)
        : front_end_(detail::pick<Part::front_end, FrontEndType>(values...)),
          priors_(detail::pick<Part::priors, Priors>(values...)),
          ranker_(detail::pick<Part::ranker, Ranker>(values...)),
          updater_(detail::validated<typename Parts::Updater>(
              detail::pick<Part::updater, typename Parts::Updater>(values...))),
          locations_(detail::validated<typename Parts::Locations>(
              detail::pick<Part::locations, typename Parts::Locations>(values...))),
          responder_(
              detail::validated<Responder>(detail::pick<Part::response, Responder>(values...))),
          state_{BetaStatistics(
              detail::with(front_end_,
                           [](const auto& chosen) -> std::size_t { return chosen.channels(); }),
              priors_)} {
        static_cast<void>(sizeof(detail::KnownParts<Values...>));
        static_assert(!(std::floating_point<Values> || ...),
                      "a number is not a part of an Observer: set it in a policy, as in "
                      "SwitchingUpdater{.lambda = 0.5}");
        seed(1);
    }

    /// Keys the streams behind noisy saliency and responses. Copies share a key until reseeded.
    void seed(std::uint64_t seed, std::uint64_t observer = 0) {
        state_.noise = Random(seed, observer, Purpose::saliency_noise);
        state_.response.random = Random(seed, observer, Purpose::response);
    }

    /// One trial: extract, score, respond, learn.
    Outcome observe(const Display& display) {
        check_grid(&display);
        extract(display, maps_);
        return run(maps_, display.targets(), &display);
    }

    /// A trial on the user's activations: FeatureMaps, or an xtensor expression of shape
    /// (items, channels). `targets` are the ascending indices of the target items.
    template <class Activations>
    Outcome observe(const Activations& activations, std::span<const std::size_t> targets) {
        if constexpr (std::same_as<Activations, FeatureMaps<Scalar>>) {
            check_trial(activations, targets, nullptr);
            return run(activations, targets, nullptr);
        } else {
            maps_.assign(activations);
            return observe(maps_, targets);
        }
    }

    template <class Activations>
    Outcome observe(const Activations& activations, std::initializer_list<std::size_t> targets) {
        return observe(activations, std::span(targets.begin(), targets.size()));
    }

    /// The steps of observe(), for callers that keep the maps or make their own response.
    void extract(const Display& display, FeatureMaps<Scalar>& maps) {
        detail::with(front_end_, [&](auto& front_end) {
            if constexpr (requires { front_end.extract(display, maps, true); }) {
                front_end.extract(display, maps, ranker_.needs_instruction());
            } else {
                refuse("this observer has no front end: give it activations, not a display");
            }
        });
    }

    Search<Scalar> score(const FeatureMaps<Scalar>& maps, std::span<const std::size_t> targets,
                         const Display* display) {
        check_trial(maps, targets, display);
        return search(weigh(maps, display), targets, display);
    }

    Response respond(const Search<Scalar>& search) {
        return detail::with(responder_,
                            [&](auto& policy) { return policy.respond(search, state_.response); });
    }

    void learn(const FeatureMaps<Scalar>& maps, std::span<const std::size_t> targets,
               const Display* display) {
        check_trial(maps, targets, display);
        update(maps, targets, display);
    }

    /// The rival models must be told the task, by examples of it, before their first trial and
    /// whenever it changes. Experience-Guided Search ignores this.
    [[nodiscard]] bool needs_instruction() const { return ranker_.needs_instruction(); }

    void instruct(std::span<const Example<Scalar>> examples) {
        for (const Example<Scalar>& example : examples) {
            state_.statistics.check_channels(example.maps.channels());
            detail::check_targets(example.targets, example.maps.items());
        }
        ranker_.instruct(examples, detail::with(front_end_, [](const auto& chosen) -> Dimensions {
                             return chosen.dimensions();
                         }));
    }

    [[nodiscard]] Example<Scalar> example(const Display& display) {
        Example<Scalar> result{{}, {display.targets().begin(), display.targets().end()}};
        extract(display, result.maps);
        return result;
    }

    /// What instruct() chose, one gain a channel; or set them yourself.
    [[nodiscard]] const std::vector<double>& task_gains() const { return ranker_.task_gains(); }
    void set_task_gains(std::span<const double> gains) {
        if (!gains.empty()) state_.statistics.check_channels(gains.size());
        ranker_.set_task_gains(gains);
    }

    /// The gains that the next trial will be scored with; none for a rival model.
    [[nodiscard]] std::vector<ChannelGains<>> gains() const {
        return ranker_.gains(state_.statistics);
    }

    /// The latest trial's saliency, before it was learned from.
    [[nodiscard]] const Saliency<Scalar>& saliency() const { return ranker_.saliency(); }
    [[nodiscard]] const BetaStatistics& statistics() const { return state_.statistics; }
    [[nodiscard]] const Responder& responder() const { return responder_; }
    [[nodiscard]] const ObserverState& state() const { return state_; }

    /// Carries on from another observer's state, under this one's own policies and priors.
    void resume(const ObserverState& state) {
        state_.statistics.adopt(state.statistics);
        state_.places = state.places;
        state_.response = state.response;
        state_.noise = state.noise;
    }

    /// Calls visit(stage, name, value, range) for every parameter; it may change the value. The
    /// result has those values, and has seen no trial.
    template <class Visit>
    [[nodiscard]] Observer with_parameters(Visit&& visit) const {
        const auto changed = [&](Stage stage, auto part) {
            detail::visit_parameters(part,
                                     [&](std::string_view name, double& value, const Range& range) {
                                         visit(stage, name, value, range);
                                         check_range(name, value, range);
                                     });
            return part;
        };
        // Braces fix the order of the visits.
        return Observer{changed(Stage::features, front_end_), changed(Stage::guidance, priors_),
                        changed(Stage::guidance, updater_),   changed(Stage::guidance, ranker_),
                        changed(Stage::guidance, locations_), changed(Stage::response, responder_)};
    }

private:
    /// Learning comes before the response, which does not need it, so that it overlaps the scoring.
    [[gnu::always_inline]] Outcome run(const FeatureMaps<Scalar>& maps,
                                       std::span<const std::size_t> targets,
                                       const Display* display) {
        const Saliency<Scalar>& saliency = weigh(maps, display);
        update(maps, targets, display);
        const Search<Scalar> found = search(saliency, targets, display);
        const Response response = respond(found);
        return {found.present(), response.answer, found.rank, response.rt, response.inspected};
    }

    void check_trial(const FeatureMaps<Scalar>& maps, std::span<const std::size_t> targets,
                     const Display* display) const {
        state_.statistics.check_channels(maps.channels());
        detail::check_targets(targets, maps.items());
        if (display != nullptr && display->size() != maps.items()) {
            refuse("the display has ", display->size(), " items, but the maps have ", maps.items());
        }
        check_grid(display);
    }

    void check_grid(const Display* display) const {
        with_learned_locations(
            display, [&](const LearnedLocations&) { state_.places.check_grid(display->grid()); });
    }

    const Saliency<Scalar>& weigh(const FeatureMaps<Scalar>& maps, const Display* display) {
        Saliency<Scalar>& saliency = ranker_.score(maps, state_.statistics, state_.noise);
        with_learned_locations(display, [&](const LearnedLocations& policy) {
            state_.places.bias(policy, *display, ranker_.unit(), saliency);
        });
        return saliency;
    }

    Search<Scalar> search(const Saliency<Scalar>& saliency, std::span<const std::size_t> targets,
                          const Display* display) const {
        const double rank = targets.empty() ? 0 : saliency.rank(saliency.best_of(targets));
        return {saliency, targets, rank, ranker_.unit(), display};
    }

    void update(const FeatureMaps<Scalar>& maps, std::span<const std::size_t> targets,
                const Display* display) {
        state_.statistics.learn_unchecked(maps, targets, updater_);
        with_learned_locations(display, [&](const LearnedLocations& policy) {
            state_.places.learn(policy, *display);
        });
    }

    void with_learned_locations(const Display* display, auto&& use) const {
        detail::with(locations_, [&]<class Policy>(const Policy& policy) {
            if constexpr (std::same_as<Policy, LearnedLocations>) {
                if (display == nullptr)
                    refuse("learned locations need displays: activations alone have no places");
                use(policy);
            }
        });
    }

    FrontEndType front_end_;
    Priors priors_;
    Ranker ranker_;
    typename Parts::Updater updater_;
    typename Parts::Locations locations_;
    Responder responder_;
    ObserverState state_;
    FeatureMaps<Scalar> maps_;
};

template <class... Values>
Observer(const Values&...) -> Observer<Values...>;

template <class... Given>
Observer(const Observer<Given...>&) -> Observer<Given...>;

}  // namespace popout::inline POPOUT_ISA
