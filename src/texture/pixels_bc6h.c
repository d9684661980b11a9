/* BC6H: half-float colours, in one of 14 modes that scatter the endpoints' bits over the block. */
#include "texture/half.h"
#include "texture/pixels_bptc.h"

enum { CHANNELS = 3, MAX_RUNS = 23, SHAPE_BITS = 5 };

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
    uint8_t other_bits[CHANNELS];
    bit_run runs[MAX_RUNS + 1];
} bc6h_mode;

/* By the bits that open the block. */
/* clang-format off */
static const bc6h_mode modes[32] = {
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

static const bc6h_mode *take_mode(bptc_bits *bits)
{
    uint32_t code = bptc_take(bits, 2);
    if (code >= 2)
        code |= bptc_take(bits, 3) << 2;
    return &modes[code];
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
static int32_t widen(int32_t value, unsigned bits, unsigned wide)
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
    uint32_t value = fields[R0 + index * CHANNELS + channel];
    if (index > 0 && mode->other_bits[channel] < mode->bits) {
        value = fields[R0 + channel] + (uint32_t)extend_sign(value, mode->other_bits[channel]);
        value &= (1u << mode->bits) - 1;
    }
    if (!is_signed)
        return widen((int32_t)value, mode->bits, 16);
    int32_t number = extend_sign(value, mode->bits);
    return number < 0 ? -widen(-number, mode->bits - 1u, 15) : widen(number, mode->bits - 1u, 15);
}

/* 31/64 of the range (signed: 31/32) are the bits of every finite half. */
static uint8_t level_of(int32_t value, bool is_signed)
{
    if (value <= 0)
        return 0;
    return pixel_level_of_float(half_to_float((uint16_t)(value * 31 >> (is_signed ? 5 : 6))));
}

static void decode(const uint8_t *block, bool is_signed, rgba *texels)
{
    bptc_bits bits = bptc_open(block);
    const bc6h_mode *mode = take_mode(&bits);
    uint32_t fields[FIELD_COUNT] = {0};
    take_fields(&bits, mode, fields);

    /* A reserved mode has no fields, and so is black. */
    int32_t ends[4][CHANNELS] = {{0}};
    for (unsigned index = 0; index < mode->subsets * 2u; index++)
        for (unsigned channel = 0; channel < CHANNELS; channel++)
            ends[index][channel] = endpoint(mode, fields, index, channel, is_signed);

    bptc_partition partition = {1, 0};
    if (mode->subsets == 2)
        partition = (bptc_partition){2, bptc_take(&bits, SHAPE_BITS)};
    uint8_t weights[PIXEL_BLOCK_TEXELS];
    bptc_take_weights(&bits, partition, partition.subsets == 2 ? 3 : 4, weights);

    for (unsigned i = 0; i < PIXEL_BLOCK_TEXELS; i++) {
        unsigned first = 2 * bptc_subset(partition, i);
        uint8_t levels[CHANNELS];
        for (unsigned c = 0; c < CHANNELS; c++)
            levels[c] =
                level_of(bptc_mix(ends[first][c], ends[first + 1][c], weights[i]), is_signed);
        texels[i] = (rgba){levels[0], levels[1], levels[2], 255};
    }
}

void bc6h_decode(const uint8_t *block, rgba texels[PIXEL_BLOCK_TEXELS])
{
    decode(block, false, texels);
}

void bc6h_decode_signed(const uint8_t *block, rgba texels[PIXEL_BLOCK_TEXELS])
{
    decode(block, true, texels);
}
