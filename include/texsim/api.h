/* What every public header shares: the version, linkage and the conventions.
 *
 * A function that can fail returns false or NULL and fills the caller's texsim_error, which is its
 * last parameter. What a function creates or loads is the caller's, and has one function that
 * frees it and accepts NULL. Text is UTF-8. Units are metres, seconds, degrees and bytes.
 *
 * Later versions only add. A struct that the library allocates may grow at its end; one that the
 * caller allocates ends in TEXSIM_RESERVED, or never changes. */
#ifndef TEXSIM_API_H
#define TEXSIM_API_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The version of these headers. */
#define TEXSIM_VERSION "0.2.0"

#if defined(_WIN32) && defined(TEXSIM_BUILDING)
#define TEXSIM_API __declspec(dllexport)
#elif defined(__GNUC__)
#define TEXSIM_API __attribute__((visibility("default")))
#else
#define TEXSIM_API
#endif

#if defined(__MINGW32__) && !defined(__clang__)
/* To MinGW, plain printf is Microsoft's old one, which has no %zu. */
#define TEXSIM_PRINTF(format, first) __attribute__((__format__(__gnu_printf__, format, first)))
#elif defined(__GNUC__)
#define TEXSIM_PRINTF(format, first) __attribute__((__format__(__printf__, format, first)))
#else
#define TEXSIM_PRINTF(format, first)
#endif

#ifdef __cplusplus
#define TEXSIM_BEGIN extern "C" {
#define TEXSIM_END }
#else
#define TEXSIM_BEGIN
#define TEXSIM_END
#endif

/* Ends a struct that may gain members. They take their room from these words, so its size and its
 * offsets never change. Leave them 0: start the struct from its default function, or from {0}. */
#define TEXSIM_RESERVED(words) uint64_t reserved[words]

/* The index of nothing. */
#define TEXSIM_NONE UINT32_MAX

TEXSIM_BEGIN

/* The version of the library that is running, which may be newer than TEXSIM_VERSION. */
TEXSIM_API const char *texsim_version(void);

/* Frees text that the library returned as `char *`. */
TEXSIM_API void texsim_text_free(char *text);

/* What a thread count of 0 stands for. The threads are those of libuv's pool, which has four unless
 * the process sets UV_THREADPOOL_SIZE before its first use. */
TEXSIM_API uint32_t texsim_core_count(void);

TEXSIM_END
#endif
