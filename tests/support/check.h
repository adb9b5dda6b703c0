/* cmocka, with what it needs before it. */
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

/* The analyser does not know that cmocka leaves a test at a failure. */
#undef assert_true
#undef assert_non_null
#define assert_true(claim)                                                                         \
    ((claim) ? (void)0 : (_assert_true(0, #claim, __FILE__, __LINE__), abort()))
#define assert_non_null(pointer) assert_true(pointer)

#define TEST(name) static void name(void **)

/* The sanitizers look for faults of memory, which fewer cases of the same kind show as well. */
#ifdef __SANITIZE_ADDRESS__
#define FEWER_IF_SANITIZED(count) (((count) + 3) / 4)
#else
#define FEWER_IF_SANITIZED(count) (count)
#endif

/* Seeded, so that a failure repeats. */
static inline uint32_t random_below(uint64_t *seed, uint32_t bound) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(((*seed >> 32) * bound) >> 32);
}

#endif
