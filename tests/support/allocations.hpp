// Counting heap allocations.
#pragma once

#include <cstddef>

// The sanitizers bring their own allocators.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define POPOUT_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define POPOUT_SANITIZED
#endif
#endif

namespace support {

#ifdef POPOUT_SANITIZED
inline constexpr bool counts_allocations = false;
#else
inline constexpr bool counts_allocations = true;
#endif

/// How many this thread has made.
std::size_t allocations();

}  // namespace support
