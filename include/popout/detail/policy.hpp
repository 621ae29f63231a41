// What every policy shares: named parameters, and being chosen at run time in a std::variant.
#pragma once

#include <string_view>
#include <type_traits>
#include <variant>

#include "popout/detail/check.hpp"

namespace popout::inline POPOUT_ISA::detail {

template <class Policy>
struct Alternatives {
    using First = Policy;
    static constexpr bool several = false;
};

template <class Policy, class... Others>
struct Alternatives<std::variant<Policy, Others...>> {
    using First = Policy;
    static constexpr bool several = true;
};

/// A variant of policies counts as a policy of the same kind as its first alternative.
template <class Policy>
using First = typename Alternatives<Policy>::First;

/// The library's own policies keep their results in range; those of users are checked as they run.
template <class Policy>
concept Trusted = Policy::trusted;

/// Calls `use` with the policy, or with the alternative that a variant holds.
template <class Policy, class Use>
[[gnu::always_inline]] inline decltype(auto) with(Policy& policy, Use&& use) {
    if constexpr (Alternatives<std::remove_const_t<Policy>>::several) {
        return std::visit(use, policy);
    } else {
        return use(policy);
    }
}

/// Calls visit(name, value, range) for each parameter, if the policy lists any.
template <class Policy, class Visit>
void visit_parameters(Policy& policy, Visit&& visit) {
    with(policy, [&](auto& chosen) {
        if constexpr (requires { chosen.parameters(visit); }) chosen.parameters(visit);
    });
}

/// The policy, once each of its parameters is known to be in range.
template <class Policy>
Policy validated(Policy policy) {
    visit_parameters(policy, check_range<double>);
    return policy;
}

}  // namespace popout::inline POPOUT_ISA::detail
