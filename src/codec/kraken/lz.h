/* LZ chunks: commands that each emit some literals and then copy a match. */
#ifndef CODEC_KRAKEN_LZ_H
#define CODEC_KRAKEN_LZ_H

#include "codec/kraken/scratch.h"

#define LZ_MIN_DISTANCE 8

/* Where a chunk is written. All from `window` up to `start` is history. */
typedef struct lz_output {
    const uint8_t *window;
    uint8_t *start, *end;
} lz_output;

/* With `delta`, a literal is added to the byte at the last match's distance. */
bool lz_decode(kraken_scratch *scratch, byte_span body, bool delta, lz_output output,
               texsim_error *error);

/* The rest is between lz.c, lz_lists.c and lz_commands.c. */

typedef struct lz_arrays {
    byte_span literals, commands, distance_codes, remainders, length_codes;
    byte_span side_bits;
    uint32_t scale; /* of the distances; 0 for the classic coding */
} lz_arrays;

/* One value a code, and one to spare so that the next can always be read ahead. */
typedef struct lz_lists {
    uint32_t *distances; /* LZ_MIN_DISTANCE or more */
    uint32_t *lengths;   /* below 2^20 */
} lz_lists;

bool lz_expand_lists(kraken_scratch *scratch, const lz_arrays *arrays, lz_lists *lists,
                     texsim_error *error);

/* At least LZ_MIN_DISTANCE bytes of history precede the output. */
bool lz_run_commands(const kraken_scratch *scratch, const lz_arrays *arrays, const lz_lists *lists,
                     bool delta, lz_output output, texsim_error *error);

#endif
