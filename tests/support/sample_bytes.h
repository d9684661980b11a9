/* Seeded content for the codecs' tests. */
#ifndef SUPPORT_SAMPLE_BYTES_H
#define SUPPORT_SAMPLE_BYTES_H

#include "base/bytes.h"

/* Each appends `size` bytes. */
void sample_noise(buffer *out, uint64_t seed, size_t size);
/* Literals from a skewed alphabet, runs, and repeats near and far, in proportions that vary with
 * the seed. */
void sample_compressible(buffer *out, uint64_t seed, size_t size);

#define assert_same_bytes(actual, expected) sample_check_same(actual, expected, __FILE__, __LINE__)
void sample_check_same(byte_span actual, byte_span expected, const char *file, int line);

#endif
