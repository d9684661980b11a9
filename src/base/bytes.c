/* Borrowed bytes, and a growing buffer of bytes or text. */
#include "base/bytes.h"

#include "base/array.h"
#include "base/error.h"
#include "base/text.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

byte_span span_of_text(const char *text)
{
    return (byte_span){(const uint8_t *)text, strlen(text)};
}

bool span_starts_with(byte_span bytes, const void *prefix, size_t size)
{
    return bytes.size >= size && (size == 0 || memcmp(bytes.data, prefix, size) == 0);
}

void buffer_free(buffer *b)
{
    free(b->data);
    *b = (buffer){0};
}

bool buffer_check(const buffer *b, texsim_error *error)
{
    return !b->failed || FAIL_MEMORY(error);
}

bool buffer_resize(buffer *b, size_t size, texsim_error *error)
{
    if ((!b->data || size > b->capacity) &&
        !array_grow(&b->data, &b->capacity, MAX(size, 1), 1, error))
        return false;
    b->size = size;
    return true;
}

/* The place of `count` more bytes, or NULL once the buffer has failed. */
static uint8_t *extend(buffer *b, size_t count)
{
    size_t start = b->size;
    texsim_error ignored;
    if (b->failed || count > SIZE_MAX - start || !buffer_resize(b, start + count, &ignored)) {
        b->failed = true;
        return NULL;
    }
    return b->data + start;
}

void buffer_append(buffer *b, const void *data, size_t size)
{
    uint8_t *place = extend(b, size);
    if (place && size)
        memcpy(place, data, size);
}

void buffer_zeros(buffer *b, size_t count)
{
    uint8_t *place = extend(b, count);
    if (place)
        memset(place, 0, count);
}

void buffer_align(buffer *b, size_t alignment)
{
    buffer_zeros(b, (alignment - b->size % alignment) % alignment);
}

static void store(buffer *b, size_t offset, uint64_t value, size_t size)
{
    if (b->failed)
        return;
    assert(offset + size <= b->size);
    for (size_t i = 0; i < size; i++)
        b->data[offset + (b->big_endian ? size - 1 - i : i)] = (uint8_t)(value >> (8 * i));
}

static void append_number(buffer *b, uint64_t value, size_t size)
{
    if (extend(b, size))
        store(b, b->size - size, value, size);
}

void buffer_u8(buffer *b, uint8_t value)
{
    append_number(b, value, sizeof value);
}

void buffer_u16(buffer *b, uint16_t value)
{
    append_number(b, value, sizeof value);
}

void buffer_u32(buffer *b, uint32_t value)
{
    append_number(b, value, sizeof value);
}

void buffer_u64(buffer *b, uint64_t value)
{
    append_number(b, value, sizeof value);
}

void buffer_f32(buffer *b, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    buffer_u32(b, bits);
}

void buffer_patch_u32(buffer *b, size_t offset, uint32_t value)
{
    store(b, offset, value, sizeof value);
}

void buffer_patch_u64(buffer *b, size_t offset, uint64_t value)
{
    store(b, offset, value, sizeof value);
}

void buffer_text(buffer *b, const char *text)
{
    buffer_append(b, text, strlen(text));
}

void buffer_vprintf(buffer *b, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);

    b->failed |= length < 0;
    char *place = (char *)extend(b, (size_t)length + 1);
    if (place) {
        vsnprintf(place, (size_t)length + 1, format, arguments);
        b->size--;
    }
}

void buffer_printf(buffer *b, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(b, format, arguments);
    va_end(arguments);
}

void buffer_escaped(buffer *b, const char *text)
{
    while (*text) {
        char piece[256];
        text = text_escape(piece, sizeof piece, text);
        buffer_text(b, piece);
    }
}

char *buffer_take_text(buffer *b, texsim_error *error)
{
    buffer_u8(b, 0);
    if (!buffer_check(b, error)) {
        buffer_free(b);
        return NULL;
    }
    char *text = (char *)b->data;
    *b = (buffer){0};
    return text;
}
