/* Borrowed bytes, and a growing buffer of bytes or text. */
#ifndef BASE_BYTES_H
#define BASE_BYTES_H

#include "texsim/error.h"

#include <stdarg.h>

typedef struct byte_span {
    const uint8_t *data;
    size_t size;
} byte_span;

/* Starts zeroed. Appending never fails on the spot: after an allocation fails it does nothing, and
 * buffer_check reports that once, when the writing is done. */
typedef struct buffer {
    uint8_t *data;
    size_t size, capacity;
    bool big_endian; /* of the numbers appended */
    bool failed;
} buffer;

byte_span span_of_text(const char *text);
bool span_starts_with(byte_span bytes, const void *prefix, size_t size);

static inline byte_span buffer_span(const buffer *b)
{
    return (byte_span){b->data, b->size};
}

void buffer_free(buffer *b);
bool buffer_check(const buffer *b, texsim_error *error);

/* Sets the size, leaving new bytes undefined. Capacity is kept, so a reused buffer stops
 * allocating. `data` is never NULL afterwards. */
bool buffer_resize(buffer *b, size_t size, texsim_error *error);

void buffer_append(buffer *b, const void *data, size_t size);
void buffer_zeros(buffer *b, size_t count);
void buffer_align(buffer *b, size_t alignment);
void buffer_u8(buffer *b, uint8_t value);
void buffer_u16(buffer *b, uint16_t value);
void buffer_u32(buffer *b, uint32_t value);
void buffer_u64(buffer *b, uint64_t value);
void buffer_f32(buffer *b, float value);
/* Overwrite a number appended earlier. */
void buffer_patch_u32(buffer *b, size_t offset, uint32_t value);
void buffer_patch_u64(buffer *b, size_t offset, uint64_t value);

/* Text is appended without its NUL. */
void buffer_text(buffer *b, const char *text);
void buffer_printf(buffer *b, const char *format, ...) TEXSIM_PRINTF(2, 3);
void buffer_vprintf(buffer *b, const char *format, va_list arguments) TEXSIM_PRINTF(2, 0);
/* A user's text for a terminal: see text_escape. */
void buffer_escaped(buffer *b, const char *text);

/* Empties the buffer into a string that the caller frees; NULL if an allocation failed. */
char *buffer_take_text(buffer *b, texsim_error *error);

#endif
