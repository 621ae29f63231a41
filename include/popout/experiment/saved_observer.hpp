// An observer's parameters and state as text. A loaded observer carries on exactly as the saved
// one would have. docs/formats.md describes the format.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "popout/detail/labelled_text.hpp"
#include "popout/experiment/parameters.hpp"

namespace popout::inline POPOUT_ISA {

inline constexpr int observer_format = 1;

template <class AnyObserver>
std::string save_observer(const AnyObserver& observer) {
    const ObserverState& state = observer.state();
    std::string out = text("popout-observer ", observer_format, '\n');
    for (const Parameter& parameter : parameters_of(observer))
        out += text(parameter.name, ' ', parameter.value, '\n');
    out += text("channels ", state.statistics.channels(), '\n');
    for (std::size_t c = 0; c < state.statistics.channels(); ++c) {
        const Beta<> distractor = state.statistics.belief(Role::distractor, c);
        const Beta<> target = state.statistics.belief(Role::target, c);
        out +=
            text(distractor.alpha, ' ', distractor.beta, ' ', target.alpha, ' ', target.beta, '\n');
    }
    out += text("task-gains ", observer.task_gains().size());
    for (const double gain : observer.task_gains()) out += text(' ', gain);
    const PlaceStatistics::Stored& places = state.places.stored();
    out += text("\nplaces ", places.evidence.size(), ' ', places.width, ' ', places.scale, '\n');
    for (const Evidence<>& cell : places.evidence) out += text(cell.on, ' ', cell.off, '\n');
    const ResponseState& response = state.response;
    out += text("response ", response.started ? 1 : 0, ' ', response.threshold, ' ',
                response.spread, ' ', response.usual_target, '\n');
    return out + text("streams ", state.noise.state(), ' ', response.random.state(), "\nend\n");
}

namespace detail {

inline void read_beliefs(LabelledReader& in, BetaStatistics& statistics) {
    in.expect("channels");
    if (const auto channels = in.number<std::size_t>(); channels != statistics.channels()) {
        in.fail("it has ", channels, " channels, but this model has ", statistics.channels());
    }
    for (std::size_t c = 0; c < statistics.channels(); ++c) {
        for (const Role role : {Role::distractor, Role::target}) {
            statistics.set_belief(
                role, c, {in.number<double>(above(1, 1e30)), in.number<double>(above(1, 1e30))});
        }
    }
}

inline PlaceStatistics read_places(LabelledReader& in) {
    in.expect("places");
    PlaceStatistics::Stored places;
    const auto cells = in.number<std::size_t>(between(0, max_grid_side * max_grid_side));
    places.width = in.number<std::size_t>(between(0, max_grid_side));
    places.scale = in.number<double>(between(PlaceStatistics::least_scale, 1));
    const Range held = between(0, 1e20 / places.scale);
    while (places.evidence.size() < cells)
        places.evidence.push_back({in.number<double>(held), in.number<double>(held)});
    return PlaceStatistics(std::move(places));
}

inline void read_response(LabelledReader& in, ResponseState& response) {
    constexpr Range in_float = between(-1e38, 1e38);
    in.expect("response");
    response.started = in.number<int>(unit_interval) == 1;
    response.threshold = in.number<double>(in_float);
    response.spread = in.number<double>(between(0, in_float.high));
    response.usual_target = in.number<double>(in_float);
}

}  // namespace detail

/// `model` supplies the policies, which must be those of the observer that was saved.
template <class AnyObserver>
AnyObserver load_observer(std::string_view saved, const AnyObserver& model) {
    detail::LabelledReader in(saved, "the saved observer");
    in.expect("popout-observer");
    if (const int format = in.number<int>(); format != observer_format) {
        in.fail("it has format ", format, ", but this release reads format ", observer_format);
    }
    AnyObserver observer =
        model.with_parameters([&](Stage, std::string_view name, double& value, const Range& range) {
            in.expect(name);
            value = in.number<double>(range);
        });
    ObserverState state = observer.state();
    detail::read_beliefs(in, state.statistics);
    in.expect("task-gains");
    std::vector<double> gains(in.number<std::size_t>(between(0, max_channels)));
    for (double& gain : gains) gain = in.number<double>();
    observer.set_task_gains(gains);
    state.places = detail::read_places(in);
    detail::read_response(in, state.response);
    in.expect("streams");
    state.noise.resume(in.number<std::uint64_t>());
    state.response.random.resume(in.number<std::uint64_t>());
    in.expect("end");
    observer.resume(state);
    return observer;
}

}  // namespace popout::inline POPOUT_ISA
