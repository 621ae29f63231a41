// A study's [model].
#pragma once

#include "cli/study/model_options.hpp"
#include "cli/study/setting.hpp"

namespace cli {

/// `model` brings what the stimuli decide: with_size and supplied_channels.
ModelSpec read_model(const Setting& table, ModelSpec model = {});

}  // namespace cli
