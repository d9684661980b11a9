/* BC7: up to three pairs of endpoints, in one of eight modes. */
#include "base/array.h"
#include "texture/pixels_bptc.h"

#include <string.h>

enum { ALPHA = 3, CHANNELS = 4, MAX_ENDPOINTS = 6 };

/* All but the first two are widths in bits, in the order that the block stores them. */
typedef struct bc7_mode {
    uint8_t subsets;
    uint8_t endpoints_per_low_bit; /* 0 if the mode stores no extra low bits */
    uint8_t shape, rotation, swap, colour, alpha, index, second_index;
} bc7_mode;

static const bc7_mode modes[] = {
    {3, 1, 4, 0, 0, 4, 0, 3, 0}, {2, 2, 6, 0, 0, 6, 0, 3, 0}, {3, 0, 6, 0, 0, 5, 0, 2, 0},
    {2, 1, 6, 0, 0, 7, 0, 2, 0}, {1, 0, 0, 2, 1, 5, 6, 2, 3}, {1, 0, 0, 2, 0, 7, 8, 2, 2},
    {1, 1, 0, 0, 0, 7, 7, 4, 0}, {2, 1, 6, 0, 0, 5, 5, 2, 0},
};

/* A mode's number is the count of zeros before the first one. NULL for the reserved mode. */
static const bc7_mode *take_mode(bptc_bits *bits)
{
    for (size_t number = 0; number < COUNT_OF(modes); number++)
        if (bptc_take(bits, 1))
            return &modes[number];
    return NULL;
}

/* Fills the missing low bits with the top ones. */
static uint8_t widen(uint32_t value, unsigned bits)
{
    value <<= 8 - bits;
    return (uint8_t)(value | value >> bits);
}

static void take_endpoints(bptc_bits *bits, const bc7_mode *mode,
                           uint8_t ends[MAX_ENDPOINTS][CHANNELS])
{
    const unsigned widths[CHANNELS] = {mode->colour, mode->colour, mode->colour, mode->alpha};
    unsigned count = mode->subsets * 2u;
    for (unsigned c = 0; c < CHANNELS; c++)
        for (unsigned e = 0; e < count; e++)
            ends[e][c] = (uint8_t)bptc_take(bits, widths[c]);

    unsigned low_bits = mode->endpoints_per_low_bit > 0;
    uint32_t low = 0;
    for (unsigned e = 0; e < count; e++) {
        if (low_bits && e % mode->endpoints_per_low_bit == 0)
            low = bptc_take(bits, 1);
        for (unsigned c = 0; c < CHANNELS; c++)
            ends[e][c] = widths[c] == 0
                             ? 255
                             : widen((uint32_t)ends[e][c] << low_bits | low, widths[c] + low_bits);
    }
}

void bc7_decode(const uint8_t *block, rgba texels[PIXEL_BLOCK_TEXELS])
{
    bptc_bits bits = bptc_open(block);
    const bc7_mode *mode = take_mode(&bits);
    if (!mode) {
        memset(texels, 0, PIXEL_BLOCK_TEXELS * sizeof *texels);
        return;
    }
    bptc_partition partition = {mode->subsets, bptc_take(&bits, mode->shape)};
    uint32_t rotation = bptc_take(&bits, mode->rotation);
    uint32_t swapped = bptc_take(&bits, mode->swap);
    uint8_t ends[MAX_ENDPOINTS][CHANNELS] = {{0}};
    take_endpoints(&bits, mode, ends);

    uint8_t weights[2][PIXEL_BLOCK_TEXELS];
    bptc_take_weights(&bits, partition, mode->index, weights[0]);
    if (mode->second_index)
        bptc_take_weights(&bits, partition, mode->second_index, weights[1]);
    else
        memcpy(weights[1], weights[0], sizeof weights[0]);

    /* A rotation exchanges alpha with red, green or blue. */
    unsigned exchanged = rotation ? rotation - 1 : ALPHA;
    for (unsigned i = 0; i < PIXEL_BLOCK_TEXELS; i++) {
        unsigned first = 2 * bptc_subset(partition, i);
        uint8_t levels[CHANNELS];
        for (unsigned c = 0; c < CHANNELS; c++)
            levels[c] = (uint8_t)bptc_mix(ends[first][c], ends[first + 1][c],
                                          weights[(c == ALPHA) != swapped][i]);
        uint8_t alpha = levels[exchanged];
        levels[exchanged] = levels[ALPHA];
        texels[i] = (rgba){levels[0], levels[1], levels[2], alpha};
    }
}
