#include "cli/replay/observers.hpp"

#include <cctype>

#include <popout/experiment/saved_observer.hpp>

#include "cli/study/setting.hpp"

namespace cli {
namespace {

/// FNV-1a. Keyed by its name, a subject's noise does not depend on who else is in the table.
std::uint64_t stream_of(std::string_view subject) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char byte : subject)
        hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
    return hash;
}

/// As in a URL, so that any name gives a plain file name of its own.
std::string percent_encoded(std::string_view name) {
    constexpr std::string_view digits = "0123456789ABCDEF";
    std::string encoded;
    for (const char letter : name) {
        const auto byte = static_cast<unsigned char>(letter);
        if (std::isalnum(byte) != 0 || letter == '-' || letter == '_') {
            encoded += letter;
        } else {
            encoded += popout::text('%', digits[byte / 16], digits[byte % 16]);
        }
    }
    return encoded;
}

}  // namespace

Observers::Observers(const ModelSpec& spec, const Labels& subjects, const ReplayOptions& options,
                     OutputFolder& out)
    : spec_(spec),
      subjects_(subjects),
      options_(options),
      out_(out),
      model_(spec),
      one_each_(std::filesystem::is_directory(options.load_observer)) {
    if (options.save_observer && subjects.size() > max_saved_observers) {
        popout::refuse("there are ", subjects.size(),
                       " subjects, but --save-observer has a limit of ", max_saved_observers);
    }
    if (options.load_observer.empty()) return;
    // Saving into the folder that is loaded from would replace the first subject's file too.
    const auto file = one_each_ ? options.load_observer / file_name(0) : options.load_observer;
    out.protect(file);
    model_ = load(file);
}

void Observers::start(std::uint32_t subject, Model& observer) const {
    if (one_each_) {
        observer = load(options_.load_observer / file_name(subject));
        return;
    }
    observer.resume(model_.state());
    // A saved observer carries on its own noise, unless several subjects would then share it.
    if (options_.load_observer.empty() || subjects_.size() > 1) {
        observer.seed(options_.seed, stream_of(subjects_.text(subject)));
    }
}

void Observers::finish(std::uint32_t subject, const Model& observer) const {
    if (options_.save_observer) out_.write(file_name(subject), popout::save_observer(observer));
}

std::string Observers::file_name(std::uint32_t subject) const {
    if (!subjects_.column()) return "observer.txt";
    return popout::text("observer-", percent_encoded(subjects_.text(subject)), ".txt");
}

Model Observers::load(const std::filesystem::path& file) const {
    constexpr std::size_t max_bytes = std::size_t{1} << 26;
    const std::string contents = read_text(file, max_bytes);
    try {
        const Model saved = popout::load_observer(contents, Model(spec_));
        Model observer = popout::with_values(saved, spec_.values);
        observer.resume(saved.state());
        return observer;
    } catch (const std::invalid_argument& error) {
        popout::refuse(file.string(), ": ", error.what(),
                       "\nAn observer needs the policies that it was saved with; --study takes "
                       "them from the run.toml beside it.");
    }
}

}  // namespace cli
