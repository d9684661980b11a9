/* The checked reader. */
#include "base/reader.h"

#include "base/error.h"

#include <string.h>

reader reader_over(byte_span bytes)
{
    return (reader){.bytes = bytes};
}

reader reader_at(const reader *r, uint64_t offset)
{
    reader copy = *r;
    reader_seek(&copy, offset);
    return copy;
}

bool reader_check(const reader *r, const char *what, texsim_error *error)
{
    REQUIRE(!r->failed, error, r->position,
            "the file ends inside %s; it is cut short or damaged, so get a fresh copy", what);
    return true;
}

size_t reader_remaining(const reader *r)
{
    return r->failed ? 0 : r->bytes.size - r->position;
}

bool reader_holds(const reader *r, uint64_t count, size_t item_size)
{
    return !r->failed && (item_size == 0 || count <= reader_remaining(r) / item_size);
}

void reader_seek(reader *r, uint64_t offset)
{
    r->failed |= offset > r->bytes.size;
    if (!r->failed)
        r->position = (size_t)offset;
}

byte_span reader_take(reader *r, uint64_t size)
{
    r->failed |= size > reader_remaining(r);
    if (r->failed || !r->bytes.data)
        return (byte_span){0};
    byte_span taken = {r->bytes.data + r->position, (size_t)size};
    r->position += taken.size;
    return taken;
}

void reader_skip(reader *r, uint64_t count)
{
    reader_take(r, count);
}

static inline uint64_t read_number(reader *r, size_t size)
{
    byte_span bytes = reader_take(r, size);
    uint64_t value = 0;
    for (size_t i = 0; i < bytes.size; i++)
        value = value << 8 | bytes.data[r->big_endian ? i : size - 1 - i];
    return value;
}

uint8_t reader_u8(reader *r)
{
    return (uint8_t)read_number(r, 1);
}

uint16_t reader_u16(reader *r)
{
    return (uint16_t)read_number(r, 2);
}

uint32_t reader_u32(reader *r)
{
    return (uint32_t)read_number(r, 4);
}

uint64_t reader_u64(reader *r)
{
    return read_number(r, 8);
}

int16_t reader_i16(reader *r)
{
    return (int16_t)reader_u16(r);
}

int32_t reader_i32(reader *r)
{
    return (int32_t)reader_u32(r);
}

float reader_f32(reader *r)
{
    uint32_t bits = reader_u32(r);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

bool reader_match(reader *r, const void *magic, size_t size)
{
    return span_starts_with(reader_take(r, size), magic, size);
}

byte_span reader_string(reader *r, size_t unit_size)
{
    reader ahead = *r;
    while (read_number(&ahead, unit_size) != 0)
        continue;
    if (ahead.failed) {
        r->failed = true;
        return (byte_span){0};
    }
    byte_span string = reader_take(r, ahead.position - r->position - unit_size);
    reader_skip(r, unit_size);
    return string;
}
