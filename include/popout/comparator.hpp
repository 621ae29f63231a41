// GatedComparatorNet, with its stimuli, training and analysis.
#pragma once

// IWYU pragma: begin_exports
#include "popout/comparator/evaluation.hpp"
#include "popout/comparator/generator.hpp"
#include "popout/comparator/network.hpp"
#include "popout/comparator/trainer.hpp"
// IWYU pragma: end_exports
