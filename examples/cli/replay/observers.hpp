// Where each subject's observer starts, and the files that observers are saved in.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>

#include "cli/io/output_folder.hpp"
#include "cli/model/model.hpp"
#include "cli/replay/item_table.hpp"
#include "cli/replay/replay.hpp"

namespace cli {

inline constexpr std::size_t max_saved_observers = 10'000;

class Observers {
public:
    Observers(const ModelSpec& spec, const Labels& subjects, const ReplayOptions& options,
              OutputFolder& out);

    [[nodiscard]] const Model& model() const { return model_; }

    /// Readies a copy of model() for a subject's first trial. This and finish() are safe from any
    /// thread.
    void start(std::uint32_t subject, Model& observer) const;
    void finish(std::uint32_t subject, const Model& observer) const;

private:
    [[nodiscard]] std::string file_name(std::uint32_t subject) const;
    [[nodiscard]] Model load(const std::filesystem::path& file) const;

    const ModelSpec& spec_;
    const Labels& subjects_;
    const ReplayOptions& options_;
    OutputFolder& out_;
    Model model_;
    bool one_each_;  ///< Observers are loaded from a folder.
};

}  // namespace cli
