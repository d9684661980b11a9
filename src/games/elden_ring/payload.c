/* Elden Ring's forms: TPF packages, in DCX wrappers or bare. */
#include "scene/payload.h"

#include "base/array.h"
#include "base/error.h"
#include "base/limits.h"
#include "codec/kraken/kraken.h"
#include "games/elden_ring/format/dcx.h"
#include "games/elden_ring/format/tpf.h"
#include "games/elden_ring/game.h"

#include <inttypes.h>

/* Enough for a DCX header and the first Kraken block, or for a bare package's descriptors. */
#define HEAD_SIZE (KRAKEN_BLOCK_SIZE + KIB)

static bool decode(const payload *p, byte_span stored, decompressor *d, buffer *storage,
                   payload_content *content, texsim_error *error)
{
    (void)p;
    dcx_header wrapper;
    d->lacked_checksum = false;
    if (!dcx_read_header(stored, stored.size, &wrapper, error) ||
        !dcx_decode(d, stored, storage, &content->file, error))
        return false;
    content->resident = content->file;
    content->codec = wrapper.codec;
    content->warning = d->lacked_checksum ? DECOMPRESS_NO_CHECKSUM : NULL;
    return true;
}

/* A fault in the header is left for `decode` to report. */
static bool find_divisible(byte_span stored, packed_stream *stream)
{
    dcx_header header;
    texsim_error ignored;
    if (!dcx_recognise(stored) || !dcx_read_header(stored, stored.size, &header, &ignored) ||
        header.method != COMPRESSION_KRAKEN)
        return false;
    *stream = dcx_payload(stored, &header);
    return true;
}

/* A bare package does not state its size, but its descriptors show whether it is whole. */
static bool check_bare_size(byte_span head, uint64_t stored_size, texsim_error *error)
{
    tpf_package package;
    if (!tpf_open(head, &package, error))
        return false;
    for (uint32_t i = 0; i < package.count; i++) {
        tpf_entry entry;
        if (!tpf_next_descriptor(&package, &entry, error))
            return head.size < stored_size; /* the rest may lie beyond the head */
        uint64_t end = (uint64_t)entry.dds_at + entry.dds_size;
        REQUIRE(end <= stored_size, error, stored_size,
                "the file is cut short: its textures need %" PRIu64
                " bytes or more; get a fresh copy",
                end);
    }
    return true;
}

/* Only Kraken can stop after its first bytes, which spares the game's own files a whole decode. */
static bool rule_out_second_wrapper(byte_span head, const dcx_header *wrapper,
                                    payload_header *header, texsim_error *error)
{
    if (wrapper->method != COMPRESSION_KRAKEN || wrapper->payload_offset > head.size)
        return true;
    dcx_header in_head = *wrapper;
    in_head.payload_size = MIN(wrapper->payload_size, head.size - wrapper->payload_offset);
    packed_stream stream = dcx_payload(head, &in_head);
    decompressor d = {0};
    buffer start = {0};
    bool ok = decompress_prefix(&d, &stream, DCX_HEADER_SIZE, &start, error);
    header->may_be_wrapped = !ok || dcx_recognise(buffer_span(&start));
    buffer_free(&start);
    decompressor_free(&d);
    return ok || error->code != TEXSIM_ERROR_MEMORY;
}

static bool read_header(byte_span head, uint64_t stored_size, payload_header *header,
                        texsim_error *error)
{
    REQUIRE(dcx_recognise(head) || tpf_is(head), error, 0,
            "this is neither a DCX file nor a TPF package");
    dcx_header wrapper;
    if (!dcx_read_header(head, stored_size, &wrapper, error))
        return false;
    *header = (payload_header){
        .bytes = wrapper.size, .codec = wrapper.codec, .may_be_wrapped = wrapper.tag != NULL};
    return wrapper.tag ? rule_out_second_wrapper(head, &wrapper, header, error)
                       : check_bare_size(head, stored_size, error);
}

const payload_reader elden_ring_payload = {
    .decode = decode,
    .check = tpf_check,
    .find_divisible = find_divisible,
    .head_size = {HEAD_SIZE, HEAD_SIZE},
    .read_header = read_header,
};
