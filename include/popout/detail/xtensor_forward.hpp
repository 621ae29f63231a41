// xtensor's declarations; its headers moved into folders in 0.26. The containers themselves take a
// second to compile, so only popout.hpp includes them: code that uses an array includes that, or
// xtensor's own header.
#pragma once

#if __has_include(<xtensor/core/xtensor_forward.hpp>)
#include <xtensor/core/xtensor_forward.hpp>  // IWYU pragma: export
#else
#include <xtensor/xtensor_forward.hpp>  // IWYU pragma: export
#endif

namespace xt {
template <class D>
class xexpression;  // NOLINT(readability-identifier-naming)
}
