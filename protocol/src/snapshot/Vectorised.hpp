#pragma once

/// Compiles a function's loops for AVX2 as well, to be chosen when the program loads.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__SANITIZE_THREAD__)
#define TICKWIRE_VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define TICKWIRE_VECTORISED
#endif
