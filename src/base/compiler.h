// Compiler extensions, each with a plain C11 fallback.
#ifndef CY_BASE_COMPILER_H
#define CY_BASE_COMPILER_H

#if defined(__GNUC__)
#if defined(__MINGW32__)
#define CY_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#else
#define CY_PRINTF(text, first) __attribute__((format(printf, text, first)))
#endif
#define CY_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define CY_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define CY_COLD __attribute__((cold, noinline))
#define CY_NOINLINE __attribute__((noinline))
#define CY_ALWAYS_INLINE inline __attribute__((always_inline))
#else
#define CY_PRINTF(text, first)
#define CY_LIKELY(condition) (condition)
#define CY_UNLIKELY(condition) (condition)
#define CY_COLD
#define CY_NOINLINE
#define CY_ALWAYS_INLINE inline
#endif

#define CY_COUNT(array) (sizeof(array) / sizeof((array)[0]))

#endif
