/* Elden Ring's forms: TPF packages, in DCX wrappers or bare. */
#include "scene/payload.h"

#include "base/error.h"
#include "games/elden_ring/format/dcx.h"
#include "games/elden_ring/format/tpf.h"
#include "games/elden_ring/game.h"

static bool decode(const payload *p, byte_span stored, decompressor *d, buffer *storage,
                   payload_content *content, texsim_error *error)
{
    (void)p;
    if (!dcx_decode(d, stored, storage, &content->file, error))
        return false;
    content->resident = content->file;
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

static bool read_header(byte_span head, uint64_t stored_size, payload_header *header,
                        texsim_error *error)
{
    REQUIRE(dcx_recognise(head) || tpf_is(head), error, 0,
            "this is neither a DCX file nor a TPF package");
    dcx_header wrapper;
    if (!dcx_read_header(head, stored_size, &wrapper, error))
        return false;
    *header = (payload_header){.bytes = wrapper.size, .codec = wrapper.codec};
    return true;
}

const payload_reader elden_ring_payload = {
    .decode = decode,
    .check = tpf_check,
    .find_divisible = find_divisible,
    .head_size = {DCX_HEADER_SIZE, DCX_HEADER_SIZE},
    .read_header = read_header,
};
