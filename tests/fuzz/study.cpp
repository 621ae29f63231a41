// A libFuzzer target for study files. docs/formats.md says how to run it.
#include "cli/study/study.hpp"

#include <cstdint>
#include <cstdlib>
#include <stdexcept>

#include <popout/experiment/simulate.hpp>

#include "cli/model/model.hpp"

namespace {

/// A study that was accepted must run: a few trials of its first block, at its last point.
void run_briefly(cli::Study study) {
    if (study.design.conditions.empty()) return;
    study.sweep.apply(study.sweep.size() - 1, study.design, study.model);
    popout::Block block = popout::schedule(study.design).front();
    if (std::ranges::max(block.set_sizes) > 100) return;
    block.practice = 0;
    block.trials = 4;
    study.design.blocks = {block};
    popout::simulate_observer(cli::Model(study.model), study.design, study.seed, 0,
                              [](const popout::SimulatedTrial& trial, const cli::Model&) {
                                  if (!std::isfinite(trial.outcome.rt)) std::abort();
                              });
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    cli::Study study;
    try {
        study = cli::parse_study(std::string(data, data + size), "s.toml");
    } catch (const std::invalid_argument& error) {
        if (!std::string_view(error.what()).starts_with("s.toml:")) std::abort();
        return 0;
    }
    run_briefly(study);
    return 0;
}
