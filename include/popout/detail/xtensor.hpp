// xtensor's fixed-rank container. Its headers moved into folders in 0.26.
#pragma once

#if __has_include(<xtensor/containers/xtensor.hpp>)
#include <xtensor/containers/xtensor.hpp>  // IWYU pragma: export
#else
#include <xtensor/xtensor.hpp>  // IWYU pragma: export
#endif
