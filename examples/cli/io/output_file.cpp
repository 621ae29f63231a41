#include "cli/io/output_file.hpp"

#include <cerrno>
#include <system_error>
#include <utility>

namespace cli {

OutputFile::OutputFile(const std::filesystem::path& staged, std::filesystem::path destination)
    : destination_(std::move(destination)), buffer_(1 << 16), stream_(staged, std::ios::binary) {
    check();
}

void OutputFile::close() {
    if (!stream_.is_open()) return;
    flush();
    stream_.close();
    check();
    buffer_ = std::vector<char>();
}

void OutputFile::flush(std::string_view more) {
    stream_ << std::string_view(buffer_.data(), std::exchange(used_, 0)) << more;
    check();
}

void OutputFile::check() const {
    if (stream_) return;
    const int cause = errno;
    throw std::system_error(cause, std::generic_category(),
                            "cannot write " + destination_.string());
}

}  // namespace cli
