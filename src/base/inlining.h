/* What the interpreters tell the compiler. */
#ifndef BASE_INLINING_H
#define BASE_INLINING_H

/* Inlining turns an opcode's fields into constants, and keeps an interpreter's state in the host's
 * registers. With a sanitizer's checks in each copy, it would take minutes to compile. */
#ifdef __SANITIZE_ADDRESS__
#define INLINE static inline
#else
#define INLINE [[gnu::always_inline]] static inline
#endif

#define USUALLY(condition) __builtin_expect(condition, true)

#endif
