/* For an interpreter that is written once, by an opcode's fields, and that the compiler turns into
 * a case for each opcode. */
#ifndef CONSOLE_MGBA_DISPATCH_H
#define CONSOLE_MGBA_DISPATCH_H

#if defined(__SANITIZE_ADDRESS__)
#define IS_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define IS_SANITIZED
#endif
#endif

/* This also keeps the interpreter's own state in the host's registers. With a sanitizer's checks in
 * each copy, it would take minutes to compile. */
#ifdef IS_SANITIZED
#define INLINE static inline
#else
#define INLINE static inline __attribute__((always_inline))
#endif

#define EACH_OF_4(CASE, n) CASE(n) CASE((n) + 1) CASE((n) + 2) CASE((n) + 3)
#define EACH_OF_16(CASE, n)                                                                        \
    EACH_OF_4(CASE, n) EACH_OF_4(CASE, (n) + 4) EACH_OF_4(CASE, (n) + 8) EACH_OF_4(CASE, (n) + 12)
#define EACH_OF_64(CASE, n)                                                                        \
    EACH_OF_16(CASE, n)                                                                            \
    EACH_OF_16(CASE, (n) + 16) EACH_OF_16(CASE, (n) + 32) EACH_OF_16(CASE, (n) + 48)
#define EACH_BYTE(CASE)                                                                            \
    EACH_OF_64(CASE, 0) EACH_OF_64(CASE, 64) EACH_OF_64(CASE, 128) EACH_OF_64(CASE, 192)

#endif
