// Every name in the library lives in an inline namespace named after the instruction set. Two
// translation units built with different -march then keep their own inline functions, where the
// linker would otherwise merge them and mix two memory layouts.
#pragma once

#if defined(__AVX512BW__)
#define POPOUT_ISA isa_avx512bw
#elif defined(__AVX512F__)
#define POPOUT_ISA isa_avx512f
#elif defined(__AVX2__) && defined(__FMA__)
#define POPOUT_ISA isa_avx2_fma
#elif defined(__AVX2__)
#define POPOUT_ISA isa_avx2
#elif defined(__AVX__)
#define POPOUT_ISA isa_avx
#elif defined(__SSE4_1__)
#define POPOUT_ISA isa_sse4
#elif defined(__SSE2__)
#define POPOUT_ISA isa_sse2
#elif defined(__aarch64__)
#define POPOUT_ISA isa_neon
#else
#error "popout needs x86-64 or 64-bit ARM"
#endif
