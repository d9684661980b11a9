/* BC6H and BC7, which share a block's bit order, its partitions into subsets, and its indices. */
#include "base/array.h"
#include "base/text.h"
#include "texture/blocks.h"
#include "texture/half.h"

#include <assert.h>
#include <string.h>

#define BPTC_WEIGHT_ONE 64

/* The bits of a block that are still unread, lowest first. */
typedef struct bptc_bits {
    uint64_t low, high;
} bptc_bits;

static inline bptc_bits bptc_open(const uint8_t *block)
{
    return (bptc_bits){pixel_load(block, 8), pixel_load(block + 8, 8)};
}

/* From 0 to 31 bits. */
static inline uint32_t bptc_take(bptc_bits *bits, unsigned count)
{
    assert(count < 32);
    uint32_t value = (uint32_t)bits->low & ((1u << count) - 1);
    bits->low = bits->low >> count | bits->high << 1 << (63 - count);
    bits->high >>= count;
    return value;
}

typedef struct bptc_partition {
    unsigned subsets; /* 1 to 3 */
    unsigned shape;   /* below 64 */
} bptc_partition;

/* Reads sixteen indices of 2 to 4 bits, as weights of the second endpoint. */

static inline int32_t bptc_mix(int32_t first, int32_t second, int32_t weight)
{
    return (first * (BPTC_WEIGHT_ONE - weight) + second * weight + BPTC_WEIGHT_ONE / 2) >> 6;
}

/* A letter for each texel, row by row, names its subset. A capital is the subset's anchor, whose
 * index is stored without its top bit. */
typedef char partition_map[PIXEL_BLOCK_TEXELS + 1];

static const partition_map one_subset = "Aaaaaaaaaaaaaaaa";

static const partition_map two_subsets[64] = {
    "AabbaabbaabbaabB", "AaabaaabaaabaaaB", "AbbbabbbabbbabbB", "AaabaabbaabbabbB",
    "AaaaaaabaaabaabB", "AabbabbbabbbbbbB", "AaabaabbabbbbbbB", "AaaaaaabaabbabbB",
    "AaaaaaaaaaabaabB", "AabbabbbbbbbbbbB", "AaaaaaababbbbbbB", "AaaaaaaaaaababbB",
    "AaababbbbbbbbbbB", "AaaaaaaabbbbbbbB", "AaaabbbbbbbbbbbB", "AaaaaaaaaaaabbbB",
    "AaaabaaabbbabbbB", "AbBbaaabaaaaaaaa", "AaaaaaaaBaaabbba", "AbBbaabbaaabaaaa",
    "AaBbaaabaaaaaaaa", "AaaabaaaBbaabbba", "AaaaaaaaBaaabbaa", "AbbbaabbaabbaaaB",
    "AaBbaaabaaabaaaa", "AaaabaaaBaaabbaa", "AbBaabbaabbaabba", "AaBbabbaabbabbaa",
    "AaababbbBbbabaaa", "AaaabbbbBbbbaaaa", "AbBbaaabbaaabbba", "AaBbbaabbaabbbaa",
    "AbababababababaB", "AaaabbbbaaaabbbB", "AbabbaBaababbaba", "AabbaabbBbaabbaa",
    "AaBbbbaaaabbbbaa", "AbabababBabababa", "AbbabaababbabaaB", "AbabbabababaabaB",
    "AbBbaabbbbaabbba", "AaabaabbBbaabaaa", "AaBbaabaabaabbaa", "AaBbbabbbbabbbaa",
    "AbBabaabbaababba", "AabbbbaabbaaaabB", "AbbaabbabaabbaaB", "AaaaabBaabbaaaaa",
    "AbaabbBaabaaaaaa", "AaBaabbbaabaaaaa", "AaaaaaBaabbbaaba", "AaaaabaaBbbaabaa",
    "AbbabbaabaabaabB", "AabbabbabbaabaaB", "AbBaaabbbaabbbaa", "AaBbbaabbbaaabba",
    "AbbabbaabbaabaaB", "AbbaaabbaabbbaaB", "AbbbbbbabaaaaaaB", "AaabbaaabbbaabbB",
    "AaaabbbbaabbaabB", "AaBbaabbbbbbaaaa", "AaBaaababbbabbba", "AbaaabaaabbbabbB",
};

static const partition_map three_subsets[64] = {
    "AabBaabbaccbcccC", "AaaBaabbCcbbcccb", "AaaacaabCcbbccbB", "AccCaaccaabbabbB",
    "AaaaaaaaBbccbbcC", "AabBaabbaaccaacC", "AacCaaccbbbbbbbB", "AabbaabbCcbbccbB",
    "AaaaaaaaBbbbcccC", "AaaabbbbBbbbcccC", "AaaabbBbcccccccC", "AabcaaBcaabcaabC",
    "AbbcabBcabbcabbC", "AbccaBccabccabcC", "AabBabbcbbccbccC", "AabBcaabCcaaccca",
    "AaaBaabbabbcbbcC", "AbbBaabbCaabccaa", "AaaabbccBbccbbcC", "AacCaaccaaccbbbB",
    "AbbBabbbacccaccC", "AaaBaaabCccbcccb", "AaaaaaBbabccabcC", "AaaabbaaCcBaccba",
    "AbcCaBccaabbaaaa", "AabcaabcBbcccccC", "AbbabcCbBccbabba", "AaaaabBabcCbbccb",
    "AaccbbacBbacaacC", "AbbaaBbacaaccccC", "AabbabccabCcaabB", "AaaacaaaCcbbcccB",
    "AaaaaaacBbccbccC", "AccCaaccaabcaabB", "AabBaabcaaccaccC", "AbcaaBcaabCaabca",
    "AaaabbBbccCcaaaa", "AbcabcabCaBcabca", "AbcacabcBCababca", "AabbccaabbCcaabB",
    "AabbbbCcccaaaabB", "AbaBababcccccccC", "AaaaaaaaCbcbcbcB", "AaccbBccaaccbbcC",
    "AacCaabbaaccaabB", "AccabcCbaccabccB", "AbabccCcccccabaB", "AaaacbcbCbcbcbcB",
    "AbaBababababcccC", "AccCabbbacccabbB", "AaacbBbcaaacbbbC", "AaaacBbccbbccbbC",
    "AcccaBbbabbbaccC", "AaacbbbcBbbcaaaC", "AbbaaBbaabbacccC", "AaaaaaaacbBccbbC",
    "AbbaaBbacccccccC", "AaccaabbaaBbaacC", "AaccbbccBbccaacC", "AaaaaaaaaaaacBbC",
    "AaaCaaabaaacaaaB", "AcccbcccacccBccC", "AbaBcccccccccccC", "AbbBcabbCcabccca",
};

static const char *map_of(bptc_partition partition)
{
    assert(partition.subsets >= 1 && partition.subsets <= 3 && partition.shape < 64);
    if (partition.subsets == 1)
        return one_subset;
    return partition.subsets == 2 ? two_subsets[partition.shape] : three_subsets[partition.shape];
}

static unsigned bptc_subset(bptc_partition partition, unsigned texel)
{
    return (unsigned)(text_fold(map_of(partition)[texel]) - 'a');
}

static void bptc_take_weights(bptc_bits *bits, bptc_partition partition, unsigned index_bits,
                              uint8_t weights[PIXEL_BLOCK_TEXELS])
{
    const char *map = map_of(partition);
    uint32_t last = (1u << index_bits) - 1;
    for (int i = 0; i < PIXEL_BLOCK_TEXELS; i++) {
        bool anchor = map[i] != text_fold(map[i]);
        uint32_t index = bptc_take(bits, anchor ? index_bits - 1 : index_bits);
        weights[i] = (uint8_t)((index * BPTC_WEIGHT_ONE + last / 2) / last);
    }
}

/* BC6H: half-float colours, in one of 14 modes that scatter the endpoints' bits over the block. */

enum { BC6H_CHANNELS = 3, MAX_RUNS = 23, SHAPE_BITS = 5 };

/* The channels of the four endpoints. */
enum { END, R0, G0, B0, R1, G1, B1, R2, G2, B2, R3, G3, B3, FIELD_COUNT };

/* Consecutive bits of the block are bits `first` to `last` of a field, upwards or downwards. */
typedef struct bit_run {
    uint8_t field, first, last;
} bit_run;

typedef struct bc6h_mode {
    uint8_t subsets; /* 0 for a reserved mode */
    uint8_t bits;    /* of the first endpoint */
    /* Of the others. Where they are narrower, they are differences from the first. */
    uint8_t other_bits[BC6H_CHANNELS];
    bit_run runs[MAX_RUNS + 1];
} bc6h_mode;

/* By the bits that open the block. */
/* clang-format off */
static const bc6h_mode bc6h_modes[32] = {
    [0x00] = {2, 10, {5, 5, 5}, {
        {G2, 4, 4}, {B2, 4, 4}, {B3, 4, 4}, {R0, 0, 9}, {G0, 0, 9}, {B0, 0, 9}, {R1, 0, 4},
        {G3, 4, 4}, {G2, 0, 3}, {G1, 0, 4}, {B3, 0, 0}, {G3, 0, 3}, {B1, 0, 4}, {B3, 1, 1},
        {B2, 0, 3}, {R2, 0, 4}, {B3, 2, 2}, {R3, 0, 4}, {B3, 3, 3}}},
    [0x01] = {2, 7, {6, 6, 6}, {
        {G2, 5, 5}, {G3, 4, 4}, {G3, 5, 5}, {R0, 0, 6}, {B3, 0, 0}, {B3, 1, 1}, {B2, 4, 4},
        {G0, 0, 6}, {B2, 5, 5}, {B3, 2, 2}, {G2, 4, 4}, {B0, 0, 6}, {B3, 3, 3}, {B3, 5, 5},
        {B3, 4, 4}, {R1, 0, 5}, {G2, 0, 3}, {G1, 0, 5}, {G3, 0, 3}, {B1, 0, 5}, {B2, 0, 3},
        {R2, 0, 5}, {R3, 0, 5}}},
    [0x02] = {2, 11, {5, 4, 4}, {
        {R0, 0, 9}, {G0, 0, 9}, {B0, 0, 9}, {R1, 0, 4}, {R0, 10, 10}, {G2, 0, 3}, {G1, 0, 3},
        {G0, 10, 10}, {B3, 0, 0}, {G3, 0, 3}, {B1, 0, 3}, {B0, 10, 10}, {B3, 1, 1}, {B2, 0, 3},
        {R2, 0, 4}, {B3, 2, 2}, {R3, 0, 4}, {B3, 3, 3}}},
    [0x06] = {2, 11, {4, 5, 4}, {
        {R0, 0, 9}, {G0, 0, 9}, {B0, 0, 9}, {R1, 0, 3}, {R0, 10, 10}, {G3, 4, 4}, {G2, 0, 3},
        {G1, 0, 4}, {G0, 10, 10}, {G3, 0, 3}, {B1, 0, 3}, {B0, 10, 10}, {B3, 1, 1}, {B2, 0, 3},
        {R2, 0, 3}, {B3, 0, 0}, {B3, 2, 2}, {R3, 0, 3}, {G2, 4, 4}, {B3, 3, 3}}},
    [0x0A] = {2, 11, {4, 4, 5}, {
        {R0, 0, 9}, {G0, 0, 9}, {B0, 0, 9}, {R1, 0, 3}, {R0, 10, 10}, {B2, 4, 4}, {G2, 0, 3},
        {G1, 0, 3}, {G0, 10, 10}, {B3, 0, 0}, {G3, 0, 3}, {B1, 0, 4}, {B0, 10, 10}, {B2, 0, 3},
        {R2, 0, 3}, {B3, 1, 1}, {B3, 2, 2}, {R3, 0, 3}, {B3, 4, 4}, {B3, 3, 3}}},
    [0x0E] = {2, 9, {5, 5, 5}, {
        {R0, 0, 8}, {B2, 4, 4}, {G0, 0, 8}, {G2, 4, 4}, {B0, 0, 8}, {B3, 4, 4}, {R1, 0, 4},
        {G3, 4, 4}, {G2, 0, 3}, {G1, 0, 4}, {B3, 0, 0}, {G3, 0, 3}, {B1, 0, 4}, {B3, 1, 1},
        {B2, 0, 3}, {R2, 0, 4}, {B3, 2, 2}, {R3, 0, 4}, {B3, 3, 3}}},
    [0x12] = {2, 8, {6, 5, 5}, {
        {R0, 0, 7}, {G3, 4, 4}, {B2, 4, 4}, {G0, 0, 7}, {B3, 2, 2}, {G2, 4, 4}, {B0, 0, 7},
        {B3, 3, 3}, {B3, 4, 4}, {R1, 0, 5}, {G2, 0, 3}, {G1, 0, 4}, {B3, 0, 0}, {G3, 0, 3},
        {B1, 0, 4}, {B3, 1, 1}, {B2, 0, 3}, {R2, 0, 5}, {R3, 0, 5}}},
    [0x16] = {2, 8, {5, 6, 5}, {
        {R0, 0, 7}, {B3, 0, 0}, {B2, 4, 4}, {G0, 0, 7}, {G2, 5, 5}, {G2, 4, 4}, {B0, 0, 7},
        {G3, 5, 5}, {B3, 4, 4}, {R1, 0, 4}, {G3, 4, 4}, {G2, 0, 3}, {G1, 0, 5}, {G3, 0, 3},
        {B1, 0, 4}, {B3, 1, 1}, {B2, 0, 3}, {R2, 0, 4}, {B3, 2, 2}, {R3, 0, 4}, {B3, 3, 3}}},
    [0x1A] = {2, 8, {5, 5, 6}, {
        {R0, 0, 7}, {B3, 1, 1}, {B2, 4, 4}, {G0, 0, 7}, {B2, 5, 5}, {G2, 4, 4}, {B0, 0, 7},
        {B3, 5, 5}, {B3, 4, 4}, {R1, 0, 4}, {G3, 4, 4}, {G2, 0, 3}, {G1, 0, 4}, {B3, 0, 0},
        {G3, 0, 3}, {B1, 0, 5}, {B2, 0, 3}, {R2, 0, 4}, {B3, 2, 2}, {R3, 0, 4}, {B3, 3, 3}}},
    [0x1E] = {2, 6, {6, 6, 6}, {
        {R0, 0, 5}, {G3, 4, 4}, {B3, 0, 0}, {B3, 1, 1}, {B2, 4, 4}, {G0, 0, 5}, {G2, 5, 5},
        {B2, 5, 5}, {B3, 2, 2}, {G2, 4, 4}, {B0, 0, 5}, {G3, 5, 5}, {B3, 3, 3}, {B3, 5, 5},
        {B3, 4, 4}, {R1, 0, 5}, {G2, 0, 3}, {G1, 0, 5}, {G3, 0, 3}, {B1, 0, 5}, {B2, 0, 3},
        {R2, 0, 5}, {R3, 0, 5}}},
    [0x03] = {1, 10, {10, 10, 10}, {
        {R0, 0, 9}, {G0, 0, 9}, {B0, 0, 9}, {R1, 0, 9}, {G1, 0, 9}, {B1, 0, 9}}},
    [0x07] = {1, 11, {9, 9, 9}, {
        {R0, 0, 9}, {G0, 0, 9}, {B0, 0, 9}, {R1, 0, 8}, {R0, 10, 10}, {G1, 0, 8}, {G0, 10, 10},
        {B1, 0, 8}, {B0, 10, 10}}},
    [0x0B] = {1, 12, {8, 8, 8}, {
        {R0, 0, 9}, {G0, 0, 9}, {B0, 0, 9}, {R1, 0, 7}, {R0, 11, 10}, {G1, 0, 7}, {G0, 11, 10},
        {B1, 0, 7}, {B0, 11, 10}}},
    [0x0F] = {1, 16, {4, 4, 4}, {
        {R0, 0, 9}, {G0, 0, 9}, {B0, 0, 9}, {R1, 0, 3}, {R0, 15, 10}, {G1, 0, 3}, {G0, 15, 10},
        {B1, 0, 3}, {B0, 15, 10}}},
};
/* clang-format on */

static const bc6h_mode *take_bc6h_mode(bptc_bits *bits)
{
    uint32_t code = bptc_take(bits, 2);
    if (code >= 2)
        code |= bptc_take(bits, 3) << 2;
    return &bc6h_modes[code];
}

static void take_fields(bptc_bits *bits, const bc6h_mode *mode, uint32_t fields[FIELD_COUNT])
{
    for (const bit_run *run = mode->runs; run->field != END; run++) {
        if (run->first <= run->last)
            fields[run->field] |= bptc_take(bits, run->last - run->first + 1u) << run->first;
        else
            for (int bit = run->first; bit >= run->last; bit--)
                fields[run->field] |= bptc_take(bits, 1) << bit;
    }
}

static int32_t extend_sign(uint32_t value, unsigned bits)
{
    uint32_t sign = 1u << bits >> 1;
    return (int32_t)(value ^ sign) - (int32_t)sign;
}

/* Spreads `bits` bits over `wide` ones, keeping the ends of the range. */
static int32_t widen_bc6h(int32_t value, unsigned bits, unsigned wide)
{
    if (bits >= wide || value == 0)
        return value;
    if (value >= (1 << bits) - 1)
        return (1 << wide) - 1;
    return ((value << wide) + (1 << (wide - 1))) >> bits;
}

/* One channel of one endpoint, in 16 bits. */
static int32_t endpoint(const bc6h_mode *mode, const uint32_t fields[FIELD_COUNT], unsigned index,
                        unsigned channel, bool is_signed)
{
    uint32_t value = fields[R0 + index * BC6H_CHANNELS + channel];
    if (index > 0 && mode->other_bits[channel] < mode->bits) {
        value = fields[R0 + channel] + (uint32_t)extend_sign(value, mode->other_bits[channel]);
        value &= (1u << mode->bits) - 1;
    }
    if (!is_signed)
        return widen_bc6h((int32_t)value, mode->bits, 16);
    int32_t number = extend_sign(value, mode->bits);
    return number < 0 ? -widen_bc6h(-number, mode->bits - 1u, 15)
                      : widen_bc6h(number, mode->bits - 1u, 15);
}

/* 31/64 of the range (signed: 31/32) are the bits of every finite half. */
static uint8_t level_of(int32_t value, bool is_signed)
{
    if (value <= 0)
        return 0;
    return pixel_level_of_float(half_to_float((uint16_t)(value * 31 >> (is_signed ? 5 : 6))));
}

static void decode_bc6h(const uint8_t *block, bool is_signed, rgba *texels)
{
    bptc_bits bits = bptc_open(block);
    const bc6h_mode *mode = take_bc6h_mode(&bits);
    uint32_t fields[FIELD_COUNT] = {0};
    take_fields(&bits, mode, fields);

    /* A reserved mode has no fields, and so is black. */
    int32_t ends[4][BC6H_CHANNELS] = {{0}};
    for (unsigned index = 0; index < mode->subsets * 2u; index++)
        for (unsigned channel = 0; channel < BC6H_CHANNELS; channel++)
            ends[index][channel] = endpoint(mode, fields, index, channel, is_signed);

    bptc_partition partition = {1, 0};
    if (mode->subsets == 2)
        partition = (bptc_partition){2, bptc_take(&bits, SHAPE_BITS)};
    uint8_t weights[PIXEL_BLOCK_TEXELS];
    bptc_take_weights(&bits, partition, partition.subsets == 2 ? 3 : 4, weights);

    for (unsigned i = 0; i < PIXEL_BLOCK_TEXELS; i++) {
        unsigned first = 2 * bptc_subset(partition, i);
        uint8_t levels[BC6H_CHANNELS];
        for (unsigned c = 0; c < BC6H_CHANNELS; c++)
            levels[c] =
                level_of(bptc_mix(ends[first][c], ends[first + 1][c], weights[i]), is_signed);
        texels[i] = (rgba){levels[0], levels[1], levels[2], 255};
    }
}

void bc6h_decode(const uint8_t *block, rgba texels[PIXEL_BLOCK_TEXELS])
{
    decode_bc6h(block, false, texels);
}

void bc6h_decode_signed(const uint8_t *block, rgba texels[PIXEL_BLOCK_TEXELS])
{
    decode_bc6h(block, true, texels);
}

/* BC7: up to three pairs of endpoints, in one of eight modes. */

enum { ALPHA = 3, CHANNELS = 4, MAX_ENDPOINTS = 6 };

/* All but the first two are widths in bits, in the order that the block stores them. */
typedef struct bc7_mode {
    uint8_t subsets;
    uint8_t endpoints_per_low_bit; /* 0 if the mode stores no extra low bits */
    uint8_t shape, rotation, swap, colour, alpha, index, second_index;
} bc7_mode;

static const bc7_mode bc7_modes[] = {
    {3, 1, 4, 0, 0, 4, 0, 3, 0}, {2, 2, 6, 0, 0, 6, 0, 3, 0}, {3, 0, 6, 0, 0, 5, 0, 2, 0},
    {2, 1, 6, 0, 0, 7, 0, 2, 0}, {1, 0, 0, 2, 1, 5, 6, 2, 3}, {1, 0, 0, 2, 0, 7, 8, 2, 2},
    {1, 1, 0, 0, 0, 7, 7, 4, 0}, {2, 1, 6, 0, 0, 5, 5, 2, 0},
};

/* A mode's number is the count of zeros before the first one. NULL for the reserved mode. */
static const bc7_mode *take_bc7_mode(bptc_bits *bits)
{
    for (size_t number = 0; number < COUNT_OF(bc7_modes); number++)
        if (bptc_take(bits, 1))
            return &bc7_modes[number];
    return NULL;
}

/* Fills the missing low bits with the top ones. */
static uint8_t widen_bc7(uint32_t value, unsigned bits)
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
            ends[e][c] = widths[c] == 0 ? 255
                                        : widen_bc7((uint32_t)ends[e][c] << low_bits | low,
                                                    widths[c] + low_bits);
    }
}

void bc7_decode(const uint8_t *block, rgba texels[PIXEL_BLOCK_TEXELS])
{
    bptc_bits bits = bptc_open(block);
    const bc7_mode *mode = take_bc7_mode(&bits);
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
