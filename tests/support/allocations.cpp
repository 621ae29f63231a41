#include "support/allocations.hpp"

#include <cerrno>
#include <cstdlib>
#include <new>

namespace {
thread_local std::size_t allocations_made = 0;
}

std::size_t support::allocations() { return allocations_made; }

#ifndef POPOUT_SANITIZED

[[gnu::noinline]] void* operator new(std::size_t size) {
    ++allocations_made;
    void* const memory = std::malloc(size);
    if (memory == nullptr) throw std::bad_alloc();
    return memory;
}

[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

// xsimd's aligned allocator calls this.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" int posix_memalign(void** memory, std::size_t alignment, std::size_t size) noexcept {
    ++allocations_made;
    *memory = std::aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
    return *memory == nullptr ? ENOMEM : 0;
}

#endif
