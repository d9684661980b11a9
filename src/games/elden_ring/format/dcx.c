/* Reading DCX: the header, EDGE's chunk directory, and wrappers inside wrappers. */
#include "games/elden_ring/format/dcx.h"

#include "base/array.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/reader.h"

#include <assert.h>
#include <inttypes.h>

#define DAMAGED "; the file is damaged, so get a fresh copy"

#define TAG_SIZE 4
#define SIZES_AT 0x18
#define CODEC_AT 0x28
#define LAST_SECTION_AT 0x44

#define EDGE_CHUNK_SIZE (64 * KIB)
#define EDGE_DIRECTORY_SIZE 0x24
#define EDGE_RECORD_SIZE 16

static const dcx_header kinds[] = {
    {.tag = "KRAK", .method = COMPRESSION_KRAKEN},
    {.tag = "ZSTD", .method = COMPRESSION_ZSTD},
    {.tag = "DFLT", .method = COMPRESSION_ZLIB},
    {.tag = "EDGE", .method = COMPRESSION_DEFLATE, .chunked = true},
};

static bool is_dcp(byte_span bytes)
{
    return span_starts_with(bytes, "DCP", TAG_SIZE);
}

bool dcx_recognise(byte_span bytes)
{
    return span_starts_with(bytes, "DCX", TAG_SIZE) || is_dcp(bytes);
}

static bool find_kind(byte_span tag, dcx_header *header, texsim_error *error)
{
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (span_starts_with(tag, kinds[i].tag, TAG_SIZE)) {
            *header = kinds[i];
            header->codec = compression_codec(header->method);
            return true;
        }
    }
    return FAIL_AT(error, TEXSIM_ERROR_UNSUPPORTED, CODEC_AT,
                   "the DCX codec \"%.4s\" is not read; repack the file as KRAK, ZSTD or DFLT",
                   (const char *)tag.data);
}

/* The header's other words vary between games and mean nothing to a reader. */
static bool read_fields(byte_span start, dcx_header *header, texsim_error *error)
{
    reader r = reader_over(start);
    r.big_endian = true;
    reader_seek(&r, SIZES_AT);
    bool tagged = reader_match(&r, "DCS", TAG_SIZE);
    uint32_t size = reader_u32(&r), payload_size = reader_u32(&r);
    tagged &= reader_match(&r, "DCP", TAG_SIZE);
    byte_span tag = reader_take(&r, TAG_SIZE);
    reader_seek(&r, LAST_SECTION_AT);
    tagged &= reader_match(&r, "DCA", TAG_SIZE);
    uint64_t payload_offset = LAST_SECTION_AT + (uint64_t)reader_u32(&r);
    if (!reader_check(&r, "the DCX header", error))
        return false;
    REQUIRE(tagged && payload_offset >= DCX_HEADER_SIZE, error, SIZES_AT,
            "the DCX header lacks its DCS, DCP or DCA section" DAMAGED);
    if (!find_kind(tag, header, error))
        return false;
    header->size = size;
    header->payload_offset = payload_offset;
    header->payload_size = payload_size;
    return true;
}

bool dcx_read_header(byte_span start, uint64_t file_size, dcx_header *header, texsim_error *error)
{
    if (!dcx_recognise(start)) {
        *header = (dcx_header){.size = file_size, .payload_size = file_size};
        return decompress_check_size(COMPRESSION_NONE, file_size, file_size, 0, error);
    }
    if (is_dcp(start))
        return FAIL_AT(error, TEXSIM_ERROR_UNSUPPORTED, 0,
                       "the DCP wrapper of console files is not read; use the PC version's file");
    if (!read_fields(start, header, error))
        return false;
    uint64_t end = header->payload_offset + header->payload_size;
    REQUIRE(end <= file_size, error, file_size,
            "the file is cut short: its DCX header needs %" PRIu64 " bytes; get a fresh copy", end);
    return decompress_check_size(header->method, header->payload_size, header->size,
                                 SIZES_AT + TAG_SIZE, error);
}

packed_stream dcx_payload(byte_span file, const dcx_header *header)
{
    assert(header->payload_offset + header->payload_size <= file.size);
    reader r = reader_over(file);
    reader_seek(&r, header->payload_offset);
    return (packed_stream){header->method, reader_take(&r, header->payload_size), header->size,
                           header->payload_offset};
}

/* Leaves `records` at the first chunk's record. */
static bool open_edge_directory(byte_span file, const dcx_header *header, reader *records,
                                texsim_error *error)
{
    reader r = reader_over((byte_span){file.data, (size_t)header->payload_offset});
    r.big_endian = true;
    reader_seek(&r, DCX_HEADER_SIZE);
    bool tagged = reader_match(&r, "EgdT", TAG_SIZE);
    reader_skip(&r, 4); /* version */
    uint32_t directory_size = reader_u32(&r), record_size = reader_u32(&r);
    uint32_t chunk_size = reader_u32(&r);
    reader_skip(&r, 8); /* the sizes of the last chunk and of the records, which follow */
    uint32_t count = reader_u32(&r);
    reader_seek(&r, DCX_HEADER_SIZE + EDGE_DIRECTORY_SIZE);
    REQUIRE(!r.failed && tagged && directory_size == EDGE_DIRECTORY_SIZE &&
                record_size == EDGE_RECORD_SIZE && chunk_size == EDGE_CHUNK_SIZE,
            error, DCX_HEADER_SIZE, "the EDGE chunk directory is invalid" DAMAGED);
    REQUIRE(count == (header->size + EDGE_CHUNK_SIZE - 1) / EDGE_CHUNK_SIZE &&
                reader_holds(&r, count, EDGE_RECORD_SIZE),
            error, DCX_HEADER_SIZE, "the EDGE chunks do not add up to the stated size" DAMAGED);
    *records = r;
    return true;
}

static bool decode_edge(decompressor *d, byte_span file, const dcx_header *header, uint64_t wanted,
                        buffer *out, texsim_error *error)
{
    reader records;
    if (!open_edge_directory(file, header, &records, error))
        return false;
    uint64_t chunks = (MIN(wanted, header->size) + EDGE_CHUNK_SIZE - 1) / EDGE_CHUNK_SIZE;
    if (!buffer_resize(out, (size_t)MIN(chunks * EDGE_CHUNK_SIZE, header->size), error))
        return false;
    reader payload = reader_over(dcx_payload(file, header).stored);
    for (size_t written = 0; written < out->size; written += EDGE_CHUNK_SIZE) {
        size_t record_at = records.position;
        reader_skip(&records, 4);
        uint32_t offset = reader_u32(&records), stored_size = reader_u32(&records);
        bool deflated = reader_u32(&records) != 0;
        reader_seek(&payload, offset);
        packed_stream chunk = {
            deflated ? COMPRESSION_DEFLATE : COMPRESSION_NONE, reader_take(&payload, stored_size),
            MIN(out->size - written, EDGE_CHUNK_SIZE), header->payload_offset + offset};
        REQUIRE(!payload.failed, error, record_at,
                "an EDGE chunk lies outside the payload" DAMAGED);
        if (!decompress(d, &chunk, out->data + written, error))
            return false;
    }
    return true;
}

static bool decode_payload(decompressor *d, byte_span file, const dcx_header *header,
                           uint64_t wanted, buffer *out, texsim_error *error)
{
    if (header->chunked)
        return decode_edge(d, file, header, wanted, out, error);
    packed_stream payload = dcx_payload(file, header);
    if (header->method == COMPRESSION_ZLIB)
        return decompress_zlib_leniently(d, &payload, out, error);
    return decompress_prefix(d, &payload, wanted, out, error);
}

/* Undoes one wrapper. */
static bool unwrap(decompressor *d, byte_span file, uint64_t wanted, buffer *out,
                   texsim_error *error)
{
    dcx_header header;
    if (!dcx_read_header(file, file.size, &header, error) ||
        !decode_payload(d, file, &header, MAX(wanted, TAG_SIZE), out, error))
        return false;
    /* Part of another wrapper is of no use. */
    if (out->size < header.size && dcx_recognise(buffer_span(out)))
        return decode_payload(d, file, &header, header.size, out, error);
    return true;
}

bool dcx_decode_prefix(decompressor *d, byte_span file, uint64_t wanted, buffer *storage,
                       byte_span *content, texsim_error *error)
{
    *content = file;
    if (!dcx_recognise(file))
        return true;
    if (!unwrap(d, file, wanted, storage, error))
        return false;
    for (int depth = 2; dcx_recognise(buffer_span(storage)); depth++) {
        if (depth > LIMIT_NESTING)
            return FAIL(error, TEXSIM_ERROR_LIMIT, "DCX wrappers are nested past the limit of %d",
                        LIMIT_NESTING);
        buffer outer = *storage;
        *storage = (buffer){0};
        bool ok = unwrap(d, buffer_span(&outer), wanted, storage, error);
        buffer_free(&outer);
        if (!ok) {
            error_add_context(error, "in DCX wrapper %d, counted from the outside", depth);
            return false;
        }
    }
    *content = buffer_span(storage);
    return true;
}

bool dcx_decode(decompressor *d, byte_span file, buffer *storage, byte_span *content,
                texsim_error *error)
{
    return dcx_decode_prefix(d, file, UINT64_MAX, storage, content, error);
}
