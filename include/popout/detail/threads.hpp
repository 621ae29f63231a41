// Independent jobs on several cores.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "popout/detail/check.hpp"

namespace popout::inline POPOUT_ISA {

inline constexpr std::size_t max_threads = 1024;

/// Calls job(0) … job(count − 1) on `threads` threads, or on every core when it is 0. Jobs that
/// write only to their own slot give the same result at any thread count. When jobs throw, the
/// rest are abandoned and the exception of the lowest index is rethrown.
inline void parallel_for(std::size_t count, std::size_t threads,
                         const std::function<void(std::size_t)>& job) {
    check_range("threads", threads, between(0, max_threads));
    if (threads == 0) threads = std::thread::hardware_concurrency();

    std::atomic<std::size_t> next = 0;
    std::mutex failure_mutex;
    std::exception_ptr failure;
    std::size_t failed_job = count;
    const auto work = [&] {
        for (std::size_t index = next++; index < count; index = next++) {
            try {
                job(index);
            } catch (...) {
                next = count;
                const std::lock_guard lock(failure_mutex);
                if (index < failed_job) {
                    failed_job = index;
                    failure = std::current_exception();
                }
            }
        }
    };
    {
        std::vector<std::jthread> others;
        for (std::size_t i = 1; i < std::min(threads, count); ++i) others.emplace_back(work);
        work();
    }
    if (failure) std::rethrow_exception(failure);
}

}  // namespace popout::inline POPOUT_ISA
