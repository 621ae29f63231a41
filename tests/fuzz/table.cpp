// A libFuzzer target for the table reader. docs/formats.md says how to run it.
#include <cstdint>
#include <cstdlib>

#include "../cli/io/tables.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string bytes(data, data + size);
    if (!harness::reads_or_refuses(bytes, {{"a"}, {"rt", "b"}}) ||
        !harness::reads_or_refuses(bytes, {{"2"}})) {
        std::abort();
    }
    return 0;
}
