#include "cli/io/interrupt.hpp"

#include <csignal>
#include <cstdio>
#include <thread>

namespace cli {
namespace {

void await_stop(sigset_t stops) {
    int received = 0;
    sigwait(&stops, &received);
    const std::lock_guard lock(unfinished().mutex);
    std::error_code ignored;
    for (const auto& folder : unfinished().folders) std::filesystem::remove_all(folder, ignored);
    std::fputs("\npopout: interrupted; no result was left half written\n", stderr);
    // Dying of the signal, rather than exiting, also stops a shell loop that runs the program.
    pthread_sigmask(SIG_UNBLOCK, &stops, nullptr);
    std::raise(received);
}

}  // namespace

Unfinished& unfinished() {
    // Never destroyed: a signal may arrive while the program exits.
    static auto& state = *new Unfinished;
    return state;
}

void stop_cleanly_on_signals() {
    // Passing a limit on file size is then an error from write(), like a full disk.
    std::signal(SIGXFSZ, SIG_IGN);

    sigset_t stops;
    sigemptyset(&stops);
    for (const int stop : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction inherited {};
        sigaction(stop, nullptr, &inherited);
        if (inherited.sa_handler != SIG_IGN) sigaddset(&stops, stop);  // Respects nohup.
    }
    pthread_sigmask(SIG_BLOCK, &stops, nullptr);
    std::thread(await_stop, stops).detach();
}

}  // namespace cli
