// Scratch folders, and running the built program as a user would.
#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <exception>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include <doctest/doctest.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define POPOUT_CLANG_SANITIZER 1
#endif
#endif

namespace harness {

inline std::string read_file(const std::filesystem::path& path) {
    std::ostringstream contents;
    contents << std::ifstream(path, std::ios::binary).rdbuf();
    return contents.str();
}

/// The names in a folder, hidden ones too.
inline std::set<std::string> listing(const std::filesystem::path& folder) {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        names.insert(entry.path().filename());
    }
    return names;
}

/// The message of the exception that the call throws.
template <class Call>
std::string error_of(Call call) {
    try {
        call();
    } catch (const std::exception& error) {
        return error.what();
    }
    return "(nothing was thrown)";
}

/// For CHECK(mentions(text, part)), which shows the text when it fails.
inline bool mentions(const std::string& text, std::string_view part) {
    if (text.find(part) != std::string::npos) return true;
    MESSAGE("the text was: ", text.substr(0, 2000));
    return false;
}

/// For Scratch::run(): 10 s of processor time and, unless a sanitizer needs more, 500 MB.
inline const std::string capped =
    "ulimit -t 10;"
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) && !POPOUT_CLANG_SANITIZER
    "ulimit -d 500000;"
#endif
    ;

struct Outcome {
    int status = 0;
    std::string output;  ///< stdout and stderr together.
};

/// A temporary folder, deleted with all in it.
class Scratch {
public:
    Scratch() {
        std::string pattern = std::filesystem::temp_directory_path() / "popout-test-XXXXXX";
        REQUIRE(mkdtemp(pattern.data()) != nullptr);
        path_ = pattern;
    }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() { std::filesystem::remove_all(path_); }

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

    std::filesystem::path write(std::string_view name, std::string_view contents) const {
        std::filesystem::create_directories((path_ / name).parent_path());
        std::ofstream(path_ / name, std::ios::binary) << contents;
        return path_ / name;
    }
    [[nodiscard]] std::string read(std::string_view name) const { return read_file(path_ / name); }

    /// Runs the program in this folder. Both strings are shell text; `before` can set a limit or
    /// a variable, as in "ulimit -f 1;".
    [[nodiscard]] Outcome run(const std::string& arguments, const std::string& before = "") const {
        const std::string command = "cd '" + path_.string() + "' && (" + before +
                                    " '" POPOUT_PROGRAM "' " + arguments + ") >.output 2>&1";
        const int status = std::system(command.c_str());  // NOLINT(concurrency-mt-unsafe)
        Outcome outcome{WEXITSTATUS(status), read(".output")};
        std::filesystem::remove(path_ / ".output");
        return outcome;
    }

    /// Runs the program, which must succeed, and returns what it printed.
    std::string succeed(const std::string& arguments, const std::string& before = "") const {
        const Outcome outcome = run(arguments, before);
        REQUIRE_MESSAGE(outcome.status == 0, arguments, ": ", outcome.output);
        return outcome.output;
    }

    /// Whether the program, under the caps, exits with an error that mentions `cause`.
    [[nodiscard]] bool refuses(const std::string& arguments, std::string_view cause,
                               const std::string& before = "") const {
        const Outcome outcome = run(arguments, capped + before);
        return mentions(outcome.output, cause) && outcome.status > 0 && outcome.status < 128;
    }

private:
    std::filesystem::path path_;
};

}  // namespace harness
