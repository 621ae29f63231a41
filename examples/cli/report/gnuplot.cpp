#include "cli/report/gnuplot.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <stdexcept>
#include <system_error>

extern char** environ;  // NOLINT(readability-redundant-declaration): only glibc declares it.

namespace cli {
namespace {

/// A file with no name, which cannot be left behind.
class ScratchFile {
public:
    explicit ScratchFile(std::string_view contents = "") {
        if (!file_ ||
            std::fwrite(contents.data(), 1, contents.size(), file_.get()) != contents.size() ||
            std::fseek(file_.get(), 0, SEEK_SET) != 0) {
            throw std::system_error(errno, std::generic_category(),
                                    "cannot write a temporary file for gnuplot");
        }
    }

    [[nodiscard]] int descriptor() const { return fileno(file_.get()); }

    [[nodiscard]] std::string contents() const {
        std::string all(static_cast<std::size_t>(lseek(descriptor(), 0, SEEK_END)), '\0');
        if (pread(descriptor(), all.data(), all.size(), 0) != std::ssize(all)) all.clear();
        return all;
    }

private:
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{std::tmpfile(), std::fclose};
};

}  // namespace

std::string gnuplot_string(std::string_view text) {
    // Backticks run a shell even between quotes, and @ expands a macro, but both are resolved
    // before octal escapes are. An escape that starts with 0 takes four digits.
    std::string literal = "\"";
    for (const char letter : text) {
        const int byte = static_cast<unsigned char>(letter);
        if (byte < ' ' && letter != '\n') {
            literal += ' ';
        } else if (byte >= 0x80 || letter == ' ' || (letter >= 'a' && letter <= 'z')) {
            literal += letter;
        } else {
            literal += popout::text(byte < 64 ? "\\00" : "\\1", byte / 8 % 8, byte % 8);
        }
    }
    return literal + '"';
}

std::string run_gnuplot(std::string_view script) {
    const ScratchFile input(script);
    const ScratchFile output;
    const ScratchFile errors;
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, input.descriptor(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&streams, output.descriptor(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&streams, errors.descriptor(), STDERR_FILENO);
    std::string program = "gnuplot";
    std::string option = "--default-settings";
    const std::array<char*, 3> arguments{program.data(), option.data(), nullptr};
    pid_t child = 0;
    const int failure =
        posix_spawnp(&child, program.c_str(), &streams, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&streams);
    if (failure != 0) {
        throw std::system_error(failure, std::generic_category(),
                                "cannot run gnuplot, which draws the figures; install it "
                                "(gnuplot-nox on Debian) or add it to PATH");
    }
    int status = 0;
    waitpid(child, &status, 0);
    if (status != 0) throw std::runtime_error("gnuplot failed:\n" + errors.contents());
    return output.contents();
}

}  // namespace cli
