/* Choosing vector code at run time.
 *
 * Such code is marked CPU_AVX2, is called only if cpu_has_avx2(), and has a portable twin with
 * identical results. Intrinsics stand under `#if CPU_X86_64`. */
#ifndef BASE_CPU_H
#define BASE_CPU_H

#include <stdbool.h>
#include <stddef.h>

#if defined(__x86_64__) && defined(__GNUC__)
#define CPU_X86_64 1
/* The bit instructions came with AVX2, so they count as one level. FMA would change results. */
#define CPU_AVX2 __attribute__((target("avx2,bmi,bmi2,lzcnt,popcnt")))
#else
#define CPU_X86_64 0
#define CPU_AVX2
#endif

/* For a body that a portable function and its CPU_AVX2 twin share: each compiles its own copy. */
#ifdef __GNUC__
#define CPU_INLINE static inline __attribute__((always_inline))
#else
#define CPU_INLINE static inline
#endif

/* Hints for inner loops. An unpredictable choice becomes a conditional move and not a branch. */
#ifdef __GNUC__
#define CPU_LIKELY(condition) __builtin_expect(condition, 1)
#define CPU_UNPREDICTABLE(condition) __builtin_expect_with_probability(condition, 1, 0.5)
#else
#define CPU_LIKELY(condition) (condition)
#define CPU_UNPREDICTABLE(condition) (condition)
#endif

#define CPU_CACHE_LINE ((size_t)64)

/* A hint that `address` will soon be read. */
static inline void cpu_prefetch(const void *address)
{
#ifdef __GNUC__
    __builtin_prefetch(address);
#else
    (void)address;
#endif
}

/* As cheap as reading a variable. */
static inline bool cpu_has_avx2(void)
{
#if CPU_X86_64
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
#else
    return false;
#endif
}

#endif
