// The results of one run, which appear together or not at all.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "cli/io/output_file.hpp"

namespace cli {

/// Files are written to a hidden folder inside the destination, and commit() moves them into place.
/// Until then an exception or a signal leaves earlier results as they were.
///
///     OutputFolder out(options.out, {options.file});
///     CsvWriter trials(out, "trials.csv", {"trial", "rt"});
///     trials.row(1, 512.5);
///     out.commit();
class OutputFolder {
public:
    /// Make it before the work, so that an unwritable folder fails at once. No result may replace
    /// one of the `inputs`, or a file directly in one that is a folder. Empty paths are ignored.
    explicit OutputFolder(std::filesystem::path folder,
                          std::vector<std::filesystem::path> inputs = {});
    OutputFolder(const OutputFolder&) = delete;
    OutputFolder& operator=(const OutputFolder&) = delete;
    ~OutputFolder();

    /// Adds an input that was not known at the start.
    void protect(const std::filesystem::path& input) { inputs_.push_back(input); }

    /// A new file, open until commit(). Its name has no folder part. Safe from any thread.
    OutputFile& open(const std::string& name);

    /// A new file with these contents.
    void write(const std::string& name, std::string_view contents);

    /// A note for each of these names that the folder holds but this run has not written, since
    /// it would pass for one of this run's results. Call it before commit().
    [[nodiscard]] std::vector<std::string> leftovers(const std::vector<std::string>& names) const;

    void commit();

    [[nodiscard]] const std::filesystem::path& path() const { return folder_; }

private:
    void check_replaceable(const std::filesystem::path& destination) const;

    std::filesystem::path folder_;
    std::filesystem::path staging_;
    std::vector<std::filesystem::path> inputs_;
    std::map<std::string, OutputFile> files_;
};

}  // namespace cli
