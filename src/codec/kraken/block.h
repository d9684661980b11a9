/* The headers of a block, which give its extent without decoding it. */
#ifndef CODEC_KRAKEN_BLOCK_H
#define CODEC_KRAKEN_BLOCK_H

#include "codec/kraken/scratch.h"

typedef enum block_form { BLOCK_RAW, BLOCK_FILL, BLOCK_CHUNKS, BLOCK_LZB16 } block_form;

typedef struct kraken_block {
    block_form form;
    bool restart; /* nothing from here on refers to earlier blocks */
    size_t size;  /* decoded */
    byte_span payload;
} kraken_block;

/* Takes from `in` the block that starts at `position` of a stream that decodes to `total`. */
bool kraken_block_open(reader *in, uint64_t position, uint64_t total, kraken_block *block,
                       texsim_error *error);

#endif
