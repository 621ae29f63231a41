// The margin that the tables of trials report.
#pragma once

#include <cstddef>
#include <limits>
#include <span>

#include <popout/response/cue.hpp>

namespace cli {

/// The targets' mean saliency less the distractors'. NaN if a display lacks either.
inline float margin_of(const popout::Saliency<float>& saliency,
                       std::span<const std::size_t> targets) {
    popout::ResponseState unused;
    const popout::Cue<> cue = popout::read_cue(popout::Search<float>{saliency, targets}, unused);
    return cue.targets > 0 && cue.distractors > 0 ? static_cast<float>(cue.margin)
                                                  : std::numeric_limits<float>::quiet_NaN();
}

}  // namespace cli
