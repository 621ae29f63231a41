// GatedComparatorNet, with its stimuli, training and analysis, and its parts for an observer.
#pragma once

// IWYU pragma: begin_exports
#include "popout/comparator/analysis/curves.hpp"
#include "popout/comparator/comparator_response.hpp"
#include "popout/comparator/encoder_tuning.hpp"
#include "popout/comparator/evaluation.hpp"
#include "popout/comparator/generator.hpp"
#include "popout/comparator/network.hpp"
#include "popout/comparator/saved_weights.hpp"
#include "popout/comparator/trainer.hpp"
// IWYU pragma: end_exports
