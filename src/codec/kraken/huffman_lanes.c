/* The Huffman inner loop. Each look-up waits for the one before it in its lane, so all the lanes
 * advance together, in rounds that need no bounds checks; the last few symbols go one by one. */
#include "codec/kraken/huffman_lanes.h"

#include "base/array.h"
#include "base/cpu.h"

/* In a round each lane loads one word and takes five symbols from it, which moves it on by at most
 * seven bytes. */
#define ROUND_STEPS 5
#define ROUND_SYMBOLS ((size_t)HUFFMAN_LANES * ROUND_STEPS)
#define ROUND_BYTES 7
#define MARKER (UINT64_C(1) << 63)

_Static_assert(HUFFMAN_MAX_LENGTH *ROUND_STEPS < BITS_PEEKED, "a word serves a round and a marker");

typedef struct lane {
    const uint8_t *start; /* of the range; for a backward lane, its last word */
    size_t position;
    uint64_t bits; /* unread ones, under the marker */
} lane;

typedef struct lane_group {
    lane a, b, c;
    uint8_t *out;
} lane_group;

static size_t safe_rounds(const huffman_group *group)
{
    size_t rounds = group->left / ROUND_SYMBOLS;
    for (size_t i = 0; i < HUFFMAN_LANES; i++) {
        size_t size = group->lanes[i].range.size;
        size_t first_load_end = group->lanes[i].position / 8 + WORD_BYTES;
        if (first_load_end > size)
            return 0;
        rounds = MIN(rounds, 1 + (size - first_load_end) / ROUND_BYTES);
    }
    return rounds;
}

CPU_INLINE lane_group enter(const huffman_group *group)
{
    const bit_sequence *l = group->lanes;
    return (lane_group){
        {l[0].range.data, l[0].position, 0},
        {l[1].range.data + l[1].range.size - WORD_BYTES, l[1].position, 0},
        {l[2].range.data, l[2].position, 0},
        group->out,
    };
}

CPU_INLINE void leave(const lane_group *g, huffman_group *group)
{
    group->lanes[0].position = g->a.position;
    group->lanes[1].position = g->b.position;
    group->lanes[2].position = g->c.position;
    group->left -= (size_t)(g->out - group->out);
    group->out = g->out;
}

CPU_INLINE void load(lane *l, bool backward)
{
    size_t at = l->position / 8;
    uint64_t word = backward ? word_load_big(l->start - at) : word_load_little(l->start + at);
    l->bits = word >> (l->position % 8) | MARKER;
}

CPU_INLINE void begin_round(lane_group *g)
{
    load(&g->a, false);
    load(&g->b, true);
    load(&g->c, false);
}

CPU_INLINE uint8_t take_symbol(const huffman_table *table, lane *l)
{
    size_t slot = l->bits % HUFFMAN_TABLE_SIZE;
    l->bits >>= table->lengths[slot];
    return table->symbols[slot];
}

CPU_INLINE void step(const huffman_table *table, lane_group *g)
{
    *g->out++ = take_symbol(table, &g->a);
    *g->out++ = take_symbol(table, &g->b);
    *g->out++ = take_symbol(table, &g->c);
}

/* The marker has moved down by as many bits as were taken, so no step has to count them. */
CPU_INLINE void end_round(lane_group *g)
{
    g->a.position += word_leading_zeros(g->a.bits);
    g->b.position += word_leading_zeros(g->b.bits);
    g->c.position += word_leading_zeros(g->c.bits);
}

CPU_INLINE void run_one_group(const huffman_table *table, huffman_group *group)
{
    for (size_t rounds; (rounds = safe_rounds(group)) > 0;) {
        lane_group g = enter(group);
        for (; rounds > 0; rounds--) {
            begin_round(&g);
            for (int i = 0; i < ROUND_STEPS; i++)
                step(table, &g);
            end_round(&g);
        }
        leave(&g, group);
    }
}

CPU_INLINE void run_two_groups(const huffman_table *table, huffman_group groups[2])
{
    for (size_t rounds; (rounds = MIN(safe_rounds(&groups[0]), safe_rounds(&groups[1]))) > 0;) {
        lane_group g = enter(&groups[0]), h = enter(&groups[1]);
        for (; rounds > 0; rounds--) {
            begin_round(&g);
            begin_round(&h);
            for (int i = 0; i < ROUND_STEPS; i++) {
                step(table, &g);
                step(table, &h);
            }
            end_round(&g);
            end_round(&h);
        }
        leave(&g, &groups[0]);
        leave(&h, &groups[1]);
    }
}

static void finish_group(const huffman_table *table, huffman_group *group)
{
    for (size_t i = 0; i < group->left; i++) {
        bit_sequence *from = &group->lanes[i % HUFFMAN_LANES];
        size_t slot = bits_peek_low(from) % HUFFMAN_TABLE_SIZE;
        group->out[i] = table->symbols[slot];
        from->position += table->lengths[slot];
    }
}

CPU_INLINE void run_groups(const huffman_table *table, huffman_group *groups, size_t count)
{
    if (count == 2)
        run_two_groups(table, groups);
    for (size_t i = 0; i < count; i++)
        run_one_group(table, &groups[i]);
}

CPU_AVX2 static void run_groups_avx2(const huffman_table *table, huffman_group *groups,
                                     size_t count)
{
    run_groups(table, groups, count);
}

void huffman_decode_groups(const huffman_table *table, huffman_group *groups, size_t count,
                           bool avx2)
{
    if (avx2)
        run_groups_avx2(table, groups, count);
    else
        run_groups(table, groups, count);
    for (size_t i = 0; i < count; i++)
        finish_group(table, &groups[i]);
}
