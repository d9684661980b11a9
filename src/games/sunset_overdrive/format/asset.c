/* Reading the asset wrapper, and naming assets. */
#include "games/sunset_overdrive/format/asset.h"

#include "base/array.h"
#include "base/error.h"
#include "base/reader.h"
#include "base/text.h"
#include "codec/decompress.h"

#define CRC_POLYNOMIAL UINT32_C(0xEDB88320)

bool sunset_read_wrapper(byte_span start, sunset_wrapper *wrapper, texsim_error *error)
{
    reader r = reader_over(start);
    wrapper->type = reader_u32(&r);
    wrapper->dat1_size = reader_u32(&r);
    wrapper->tail_size = reader_u32(&r);
    reader_seek(&r, SUNSET_WRAPPER_SIZE);
    wrapper->body = reader_take(&r, reader_remaining(&r));
    wrapper->compressed = !dat1_is(wrapper->body);
    return reader_check(&r, "the asset's wrapper", error);
}

bool sunset_unwrap(const sunset_wrapper *wrapper, buffer *scratch, byte_span *body,
                   texsim_error *error)
{
    *body = wrapper->body;
    if (!wrapper->compressed)
        return true;
    uint64_t size = (uint64_t)wrapper->dat1_size + wrapper->tail_size;
    packed_stream stream = {COMPRESSION_LZ4, wrapper->body, size, SUNSET_WRAPPER_SIZE};
    if (!decompress_to_buffer(&(decompressor){0}, &stream, scratch, error))
        return false;
    *body = buffer_span(scratch);
    return true;
}

bool sunset_unwrap_start(const sunset_wrapper *wrapper, uint8_t *room, size_t room_size,
                         byte_span *body, texsim_error *error)
{
    *body = wrapper->body;
    if (!wrapper->compressed)
        return true;
    size_t got = decompress_lz4_start(wrapper->body, room, MIN(wrapper->dat1_size, room_size));
    REQUIRE(got > 0, error, SUNSET_WRAPPER_SIZE,
            "the asset's body is neither a DAT1 nor an LZ4 block; it is cut short or damaged");
    *body = (byte_span){room, got};
    return true;
}

bool sunset_open_asset(byte_span file, uint32_t type, buffer *scratch, dat1 *container,
                       texsim_error *error)
{
    sunset_wrapper wrapper;
    if (!sunset_read_wrapper(file, &wrapper, error))
        return false;
    REQUIRE(wrapper.type == type, error, 0, "the asset's type is %08X where %08X was expected",
            wrapper.type, type);
    byte_span body;
    return sunset_unwrap(&wrapper, scratch, &body, error) && dat1_open(body, container, error);
}

/* CRC-32, but the register starts at the polynomial and the result is not inverted. */
uint32_t sunset_asset_id(const char *path)
{
    uint32_t crc = CRC_POLYNOMIAL;
    for (char before = 0; *path; path++) {
        char c = (char)(*path == '\\' ? '/' : text_fold(*path));
        if (c == '/' && before == '/')
            continue;
        before = c;
        crc ^= (uint8_t)c;
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1) * CRC_POLYNOMIAL;
    }
    return crc;
}
