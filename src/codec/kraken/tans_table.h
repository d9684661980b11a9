/* From the description of a tANS code to its table of states. */
#ifndef CODEC_KRAKEN_TANS_TABLE_H
#define CODEC_KRAKEN_TANS_TABLE_H

#include "codec/kraken/bits.h"

#define TANS_MAX_STATE_BITS 11

/* A state yields `symbol` and becomes `base` plus the next `bit_count` bits, which is always
 * another state of the table. */
typedef struct tans_slot {
    uint8_t bit_count;
    uint8_t symbol;
    uint16_t base;
} tans_slot;

typedef struct tans_table {
    unsigned state_bits;
    tans_slot slots[1 << TANS_MAX_STATE_BITS];
} tans_table;

/* `*data` is what follows the description in the array's payload. */
bool tans_table_read(byte_span payload, tans_table *table, byte_span *data, texsim_error *error);

#endif
