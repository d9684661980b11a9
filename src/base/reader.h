/* The checked reader: the only way that a parser touches untrusted bytes.
 *
 * A read past the end gives zeros and marks the reader failed, as do all reads after it. A parser
 * reads a group of fields and calls reader_check before it trusts them. */
#ifndef BASE_READER_H
#define BASE_READER_H

#include "base/bytes.h"

typedef struct reader {
    byte_span bytes;
    size_t position; /* once failed, where the failed read began */
    bool big_endian;
    bool failed;
} reader;

reader reader_over(byte_span bytes);
/* A copy placed at `offset`, to follow a pointer without losing one's place. */
reader reader_at(const reader *r, uint64_t offset);

/* Fails with "the file ends inside <what>" if any read has. */
bool reader_check(const reader *r, const char *what, texsim_error *error);

size_t reader_remaining(const reader *r);
/* Whether `count` items fit in what remains: the test before reserving memory for them. */
bool reader_holds(const reader *r, uint64_t count, size_t item_size);

void reader_seek(reader *r, uint64_t offset);
void reader_skip(reader *r, uint64_t count);

uint8_t reader_u8(reader *r);
uint16_t reader_u16(reader *r);
uint32_t reader_u32(reader *r);
uint64_t reader_u64(reader *r);
int16_t reader_i16(reader *r);
int32_t reader_i32(reader *r);
float reader_f32(reader *r);

/* Empty on failure. */
byte_span reader_take(reader *r, uint64_t size);
/* Takes `size` bytes and says whether they are `magic`. */
bool reader_match(reader *r, const void *magic, size_t size);
/* A string of 1- or 2-byte units, without the zero unit that must end it. */
byte_span reader_string(reader *r, size_t unit_size);

#endif
