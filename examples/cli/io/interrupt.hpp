// Stopping on Ctrl-C without leaving half a result behind.
#pragma once

#include <filesystem>
#include <mutex>
#include <set>

namespace cli {

/// The folders to delete if the program is stopped. Holding the mutex puts the stop off.
struct Unfinished {
    std::mutex mutex;
    std::set<std::filesystem::path> folders;
};

/// One for the process, as signals are.
Unfinished& unfinished();

/// Makes SIGINT, SIGTERM and SIGHUP delete the unfinished folders, say so and end the program.
/// Call it before any thread starts.
void stop_cleanly_on_signals();

}  // namespace cli
