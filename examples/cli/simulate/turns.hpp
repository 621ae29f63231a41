// Jobs that run side by side, but write in order.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <mutex>

namespace cli {

class Turns {
public:
    /// Every job, numbered from 0, makes one. Its turn ends with it, also if the job throws.
    class Ticket {
    public:
        Ticket(Turns& turns, std::size_t job) : turns_(turns), job_(job) {}
        Ticket(const Ticket&) = delete;
        Ticket& operator=(const Ticket&) = delete;

        ~Ticket() {
            wait();
            const std::lock_guard lock(turns_.mutex_);
            ++turns_.current_;
            turns_.changed_.notify_all();
        }

        /// Returns when all earlier jobs have ended.
        void wait() const {
            std::unique_lock lock(turns_.mutex_);
            turns_.changed_.wait(lock, [this] { return turns_.current_ == job_; });
        }

    private:
        Turns& turns_;
        std::size_t job_;
    };

private:
    std::mutex mutex_;
    std::condition_variable changed_;
    std::size_t current_ = 0;
};

}  // namespace cli
