#include "cli/io/progress.hpp"

#include <unistd.h>

#include <iostream>
#include <utility>

#include "cli/io/numbers.hpp"
#include "popout/detail/check.hpp"

namespace cli {

Progress::Progress(std::string label, std::size_t total)
    : Progress(std::move(label), total, std::cerr, isatty(STDERR_FILENO) == 1) {}

Progress::Progress(std::string label, std::size_t total, std::ostream& stream, bool terminal)
    : label_(std::move(label)), total_(total), stream_(stream), terminal_(terminal) {
    if (terminal_) show(start_);
}

Progress::~Progress() {
    show(Clock::now());
    if (terminal_) stream_ << '\n';
}

void Progress::advance(std::size_t steps) {
    using namespace std::chrono_literals;
    const std::lock_guard lock(mutex_);
    done_ += steps;
    const auto now = Clock::now();
    if (done_ < total_ && now - shown_ > (terminal_ ? 100ms : 3000ms)) show(now);
}

void Progress::show(Clock::time_point now) {
    shown_ = now;
    const std::chrono::duration<double> elapsed = now - start_;
    stream_ << popout::text(terminal_ ? "\r" : "", label_, ": ", done_, '/', total_, " (",
                            fixed(elapsed.count(), 1), " s)", terminal_ ? "" : "\n")
            << std::flush;
}

}  // namespace cli
