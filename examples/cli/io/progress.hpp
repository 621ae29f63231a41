// How far a long job has come, on stderr.
#pragma once

#include <chrono>
#include <cstddef>
#include <iosfwd>
#include <mutex>
#include <string>

namespace cli {

/// One line that updates in a terminal; in a log, a line every few seconds and one at the end.
class Progress {
public:
    Progress(std::string label, std::size_t total);
    Progress(std::string label, std::size_t total, std::ostream& stream, bool terminal);
    ~Progress();

    /// Safe from any thread. It takes a lock, so call it once a job rather than once a trial.
    void advance(std::size_t steps = 1);

private:
    using Clock = std::chrono::steady_clock;

    void show(Clock::time_point now);

    std::string label_;
    std::size_t total_;
    std::size_t done_ = 0;
    std::ostream& stream_;
    bool terminal_;
    Clock::time_point start_ = Clock::now();
    Clock::time_point shown_ = start_;
    std::mutex mutex_;
};

}  // namespace cli
