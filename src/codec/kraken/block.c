/* Block and quantum headers, and the names of the Oodle codecs that are not read. */
#include "codec/kraken/block.h"

#include "base/array.h"
#include "codec/kraken/lzb16.h"

#define RESTART 0x8000
#define RAW 0x4000
#define SIGNATURE_MASK 0x3F00
#define SIGNATURE 0x0C00
#define CHECKSUMMED 0x0080
#define CODEC_MASK 0x007F

#define FILL_QUANTUM 0x07FFFF
#define QUANTUM_SIZE_MASK 0x03FFFF
#define QUANTUM_RESERVED 0xF00000
#define CHECKSUM_BYTES 3

enum { LZB16 = 2, LZNA = 5, KRAKEN = 6, MERMAID = 10, BITKNIT = 11, LEVIATHAN = 12 };

static bool refuse_codec(unsigned codec, texsim_error *error)
{
    static const char *const names[CODEC_MASK + 1] = {
        [LZNA] = "LZNA",
        [MERMAID] = "Mermaid or Selkie",
        [BITKNIT] = "BitKnit",
        [LEVIATHAN] = "Leviathan",
    };
    return FAIL(error, TEXSIM_ERROR_UNSUPPORTED,
                "Oodle codec %u (%s) is not read; repack the file with Kraken, zstd or deflate",
                codec, names[codec] ? names[codec] : "unknown");
}

static bool open_kraken_quantum(reader *in, bool checksummed, kraken_block *block,
                                texsim_error *error)
{
    uint64_t header = kraken_read_header(in, 3);
    if (header == FILL_QUANTUM) {
        block->form = BLOCK_FILL;
        block->payload = reader_take(in, 1);
        return true;
    }
    size_t size = (header & QUANTUM_SIZE_MASK) + 1;
    KRAKEN_REQUIRE(!(header & QUANTUM_RESERVED) && size < KRAKEN_BLOCK_SIZE, error,
                   "a block has an invalid quantum header");
    KRAKEN_REQUIRE(size <= block->size, error, "a block is larger than its content");
    /* The algorithm is not published, so the checksum cannot be verified. */
    if (checksummed)
        reader_skip(in, CHECKSUM_BYTES);
    block->form = size == block->size ? BLOCK_RAW : BLOCK_CHUNKS;
    block->payload = reader_take(in, size);
    return true;
}

static bool open_lzb16_quantum(reader *in, bool checksummed, kraken_block *block,
                               texsim_error *error)
{
    if (block->size > LZB16_MAX_SIZE || checksummed)
        return FAIL(error, TEXSIM_ERROR_UNSUPPORTED,
                    "LZB16 is read only up to %d bytes and without checksums; repack the file with "
                    "Kraken, zstd or deflate",
                    LZB16_MAX_SIZE);
    size_t size = (size_t)kraken_read_header(in, 2) + 1;
    KRAKEN_REQUIRE(size < block->size, error, "an LZB16 block is no smaller than its content");
    block->form = BLOCK_LZB16;
    block->payload = reader_take(in, size);
    return true;
}

bool kraken_block_open(reader *in, uint64_t position, uint64_t total, kraken_block *block,
                       texsim_error *error)
{
    unsigned header = (unsigned)kraken_read_header(in, 2), codec = header & CODEC_MASK;
    KRAKEN_REQUIRE(!in->failed, error, "it ends before its stated size");
    KRAKEN_REQUIRE((header & SIGNATURE_MASK) == SIGNATURE, error, "a block has an invalid header");
    if (codec != KRAKEN && codec != LZB16)
        return refuse_codec(codec, error);
    *block = (kraken_block){.form = BLOCK_RAW,
                            .restart = header & RESTART,
                            .size = (size_t)MIN(total - position, KRAKEN_BLOCK_SIZE)};
    KRAKEN_REQUIRE(block->restart || position > 0, error, "the first block refers to earlier data");
    if (header & RAW)
        block->payload = reader_take(in, block->size);
    else if (!(codec == KRAKEN ? open_kraken_quantum : open_lzb16_quantum)(in, header & CHECKSUMMED,
                                                                           block, error))
        return false;
    KRAKEN_REQUIRE(!in->failed, error, "it ends inside a block");
    return true;
}
