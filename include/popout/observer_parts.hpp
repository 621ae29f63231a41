// Sorting an observer's template arguments, which may come in any order, into its parts.
#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>

#include "popout/features/front_end.hpp"
#include "popout/response/rank_response.hpp"
#include "popout/saliency/place_statistics.hpp"
#include "popout/saliency/ranker.hpp"

namespace popout::inline POPOUT_ISA::detail {

enum class Part : std::uint8_t {
    scalar,
    front_end,
    priors,
    ranker,
    updater,
    locations,
    response,
    unknown
};

template <class Candidate>
inline constexpr bool is_ranker = false;
template <class Gains, class T>
inline constexpr bool is_ranker<SaliencyRanker<Gains, T>> = true;

template <class Candidate>
constexpr Part part_of() {
    if (std::floating_point<Candidate>) return Part::scalar;
    if (FrontEnd<Candidate>) return Part::front_end;
    if (std::same_as<Candidate, Priors>) return Part::priors;
    if (is_ranker<Candidate> || GainsPolicy<Candidate>) return Part::ranker;
    if (UpdatePolicy<Candidate>) return Part::updater;
    if (LocationPolicy<Candidate>) return Part::locations;
    if (ResponsePolicy<Candidate>) return Part::response;
    return Part::unknown;
}

/// Keeps a constructor from parts out of the way of the copy constructor.
template <class Candidate, class Whole>
concept PartOf = !std::derived_from<Candidate, Whole>;

template <Part wanted, class... Candidates>
inline constexpr int count_of = (0 + ... + (part_of<Candidates>() == wanted ? 1 : 0));

/// The candidate of the wanted kind, or else a default-constructed `Default`.
template <Part wanted, class Default>
Default pick() {
    return Default();
}

template <Part wanted, class Default, class Head, class... Tail>
auto pick(const Head& head, const Tail&... tail) {
    if constexpr (part_of<Head>() == wanted) {
        return head;
    } else {
        return pick<wanted, Default>(tail...);
    }
}

template <Part wanted, class Default, class... Candidates>
using Pick = decltype(pick<wanted, Default>(std::declval<const Candidates&>()...));

/// The scalar type that a part was declared with, or else `Default`.
template <class Candidate, class Default>
struct ScalarOf : std::type_identity<Default> {};

template <class Candidate, class Default>
requires requires { typename First<Candidate>::Scalar; }
struct ScalarOf<Candidate, Default> : std::type_identity<typename First<Candidate>::Scalar> {};

template <class... Given>
struct KnownParts {
    static_assert(count_of<Part::unknown, Given...> == 0,
                  "each part of an Observer must be a FrontEnd, GainsPolicy, UpdatePolicy, "
                  "LocationPolicy or ResponsePolicy, or Priors, float or double");
    static_assert(((count_of<part_of<Given>(), Given...> == 1) && ...),
                  "an Observer takes at most one part of each kind");
};

template <class... Given>
struct Parts : KnownParts<Given...> {
    using Gains = Pick<Part::ranker, ExpectedGains, Given...>;
    using Named = typename ScalarOf<Gains, Pick<Part::scalar, float, Given...>>::type;
    using FrontEnd =
        Pick<Part::front_end, FeatureFrontEnd<GuidedSearchTuning, LocalContrast, Named>, Given...>;
    using Scalar = typename ScalarOf<FrontEnd, Named>::type;
    using Ranker = std::conditional_t<
        is_ranker<Gains>, Gains,
        SaliencyRanker<std::conditional_t<is_ranker<Gains>, ExpectedGains, Gains>, Scalar>>;
    using Updater = Pick<Part::updater, SwitchingUpdater, Given...>;
    using Locations = Pick<Part::locations, UniformLocations, Given...>;
    using Responder = Pick<Part::response, RankResponse, Given...>;

    static_assert(std::same_as<Scalar, typename Ranker::Scalar> &&
                      std::same_as<Scalar, Pick<Part::scalar, Scalar, Given...>>,
                  "an Observer's parts must all use float, or all use double");
};

}  // namespace popout::inline POPOUT_ISA::detail
