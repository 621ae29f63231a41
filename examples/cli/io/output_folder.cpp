#include "cli/io/output_folder.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "cli/io/interrupt.hpp"
#include "cli/io/names.hpp"
#include "popout/detail/check.hpp"

namespace cli {

namespace fs = std::filesystem;

OutputFolder::OutputFolder(fs::path folder, std::vector<fs::path> inputs)
    : folder_(std::move(folder)), inputs_(std::move(inputs)) {
    if (folder_.empty()) popout::refuse("the name of the output folder is empty");
    const std::lock_guard lock(unfinished().mutex);
    std::error_code error;
    fs::create_directories(folder_, error);
    std::string pattern = folder_ / ".popout-XXXXXX";
    if (!error && mkdtemp(pattern.data()) == nullptr) error.assign(errno, std::generic_category());
    if (error) throw std::system_error(error, "cannot write to the folder " + folder_.string());
    staging_ = pattern;
    unfinished().folders.insert(staging_);
}

OutputFolder::~OutputFolder() {
    const std::lock_guard lock(unfinished().mutex);
    files_.clear();
    std::error_code ignored;
    fs::remove_all(staging_, ignored);
    unfinished().folders.erase(staging_);
}

OutputFile& OutputFolder::open(const std::string& name) {
    if (name.empty() || name.starts_with('.') || name.find('/') != std::string::npos) {
        popout::refuse(quote(name), " cannot be the name of a result");
    }
    check_replaceable(folder_ / name);
    const std::lock_guard lock(unfinished().mutex);
    const auto [file, is_new] = files_.try_emplace(name, staging_ / name, folder_ / name);
    if (!is_new) popout::refuse("two results are both named ", quote(name));
    return file->second;
}

void OutputFolder::write(const std::string& name, std::string_view contents) {
    OutputFile& file = open(name);
    file.write(contents);
    file.close();
}

void OutputFolder::check_replaceable(const fs::path& destination) const {
    std::error_code absent;
    if (fs::is_directory(destination, absent)) {
        popout::refuse("cannot write ", destination.string(), ": it is a folder");
    }
    for (const fs::path& input : inputs_) {
        if (fs::equivalent(destination, input, absent) ||
            fs::equivalent(destination, input / destination.filename(), absent)) {
            popout::refuse("the result ", destination.string(),
                           " would replace an input; choose another folder with --out");
        }
    }
}

std::vector<std::string> OutputFolder::leftovers(const std::vector<std::string>& names) const {
    std::vector<std::string> notes;
    for (const std::string& name : names) {
        if (files_.contains(name) || !fs::exists(folder_ / name)) continue;
        notes.push_back(popout::text((folder_ / name).string(), " is from an earlier run"));
    }
    return notes;
}

void OutputFolder::commit() {
    for (auto& [name, file] : files_) {
        file.close();
        check_replaceable(file.destination());
    }

    // Earlier results step aside rather than being overwritten, so that every move can be undone.
    const std::lock_guard lock(unfinished().mutex);
    std::vector<std::pair<fs::path, fs::path>> moves;
    for (const auto& [name, file] : files_) {
        if (fs::exists(fs::symlink_status(file.destination()))) {
            moves.emplace_back(file.destination(), staging_ / ('.' + name));
        }
        moves.emplace_back(staging_ / name, file.destination());
    }
    for (std::size_t done = 0; done < moves.size(); ++done) {
        std::error_code error;
        fs::rename(moves[done].first, moves[done].second, error);
        if (!error) continue;
        std::error_code ignored;
        for (std::size_t i = done; i-- > 0;) fs::rename(moves[i].second, moves[i].first, ignored);
        throw std::system_error(error, "cannot replace the results in " + folder_.string());
    }
    files_.clear();
}

}  // namespace cli
