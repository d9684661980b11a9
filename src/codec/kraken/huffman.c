/* Huffman arrays: a code's description, its look-up table, and the interleaved lanes. */
#include "codec/kraken/decoder.h"

#include "base/array.h"
#include "base/cpu.h"

/* From the description of a Huffman code to its look-up table. */

#define HUFFMAN_MAX_LENGTH 11
#define HUFFMAN_TABLE_SIZE (1u << HUFFMAN_MAX_LENGTH)

/* Indexed by the next 11 bits of a lane. */
typedef struct huffman_table {
    uint8_t lengths[HUFFMAN_TABLE_SIZE]; /* 1 to 11 */
    uint8_t symbols[HUFFMAN_TABLE_SIZE];
    bool is_single; /* the code is symbols[0] alone, which takes no bits; nothing else is set */
} huffman_table;

/* `*lanes` is what follows the description in the array's payload. */

enum { FORM_LIST, FORM_RUNNING, FORM_SPLIT };

#define MAX_LIST_WIDTH 4
#define MAX_SPAN_CLASS 7

/* The symbols of each length, in the order described. No symbol is added twice. */
typedef struct huffman_code {
    unsigned counts[1 + HUFFMAN_MAX_LENGTH];
    uint8_t symbols[1 + HUFFMAN_MAX_LENGTH][ALPHABET_SIZE];
} huffman_code;

static inline bool add_symbol(huffman_code *code, unsigned symbol, int32_t length,
                              texsim_error *error)
{
    KRAKEN_REQUIRE(length >= 1 && length <= HUFFMAN_MAX_LENGTH, error,
                   "a Huffman code word has %d bits", (int)length);
    code->symbols[length][code->counts[length]++] = (uint8_t)symbol;
    return true;
}

/* Each symbol with its length. A list of one has no length, and is kept under 0. */
static bool read_list(bit_sequence *bits, huffman_code *code, texsim_error *error)
{
    unsigned count = bits_read(bits, 8);
    if (count == 1) {
        code->symbols[0][code->counts[0]++] = (uint8_t)bits_read(bits, 8);
        return true;
    }
    unsigned width = bits_read(bits, 3);
    KRAKEN_REQUIRE(width <= MAX_LIST_WIDTH, error, "a Huffman list has lengths of %u bits", width);
    bool listed[ALPHABET_SIZE] = {false};
    for (unsigned i = 0; i < count; i++) {
        unsigned symbol = bits_read(bits, 8);
        KRAKEN_REQUIRE(!listed[symbol], error, "a Huffman list has a symbol twice");
        listed[symbol] = true;
        if (!add_symbol(code, symbol, 1 + (int32_t)bits_read(bits, width), error))
            return false;
    }
    return true;
}

/* Runs and gaps in turn; in a run, each length as its difference from a moving average. */
static bool read_running(bit_sequence *bits, huffman_code *code, texsim_error *error)
{
    unsigned low_bits = bits_read(bits, 2);
    bool is_run = bits_read(bits, 1);
    int32_t four_averages = 32;
    for (unsigned symbol = 0; symbol < ALPHABET_SIZE; is_run = !is_run) {
        unsigned class = bits_read_unary(bits);
        KRAKEN_REQUIRE(class <= MAX_SPAN_CLASS, error, "a span of a Huffman code is too long");
        unsigned end = symbol + bits_read_lead(bits, class + 1) - 1;
        KRAKEN_REQUIRE(end <= ALPHABET_SIZE, error, "a span of a Huffman code passes symbol 255");
        for (; is_run && symbol < end; symbol++) {
            uint32_t high = bits_read_unary(bits) << low_bits;
            int32_t length =
                (four_averages + 2) / 4 + bits_signed(high | bits_read(bits, low_bits));
            if (!add_symbol(code, symbol, length, error))
                return false;
            four_averages = (3 * four_averages + 2) / 4 + length;
        }
        symbol = end;
    }
    return true;
}

/* Like the running form, but with the high parts, the low parts and the spans each together. */
static bool read_split(bit_sequence *bits, huffman_code *code, texsim_error *error)
{
    unsigned low_bits = bits_read(bits, 2);
    alphabet a;
    if (!alphabet_read_classes(bits, &a, error))
        return false;
    bit_sequence low_parts = *bits;
    bits->position += a.count * low_bits;
    if (!alphabet_read_symbols(bits, &a, error))
        return false;
    int32_t sum = 30; /* never negative while the lengths are valid */
    for (unsigned i = 0; i < a.count; i++) {
        uint32_t high = (uint32_t)a.unary[i] << low_bits;
        int32_t difference = bits_signed(high | bits_read(&low_parts, low_bits));
        if (!add_symbol(code, a.symbols[i], sum / 4 + 1 + difference, error))
            return false;
        sum += difference;
    }
    return true;
}

static bool read_code(bit_sequence *bits, huffman_code *code, texsim_error *error)
{
    memset(code->counts, 0, sizeof code->counts);
    switch (bits_read(bits, 2)) {
    case FORM_LIST:
        return read_list(bits, code, error);
    case FORM_RUNNING:
        return read_running(bits, code, error);
    case FORM_SPLIT:
        return read_split(bits, code, error);
    default:
        return FAIL(error, TEXSIM_ERROR_INPUT, "a Huffman code is in an unknown form");
    }
}

static bool is_complete(const huffman_code *code)
{
    unsigned slots = 0;
    for (unsigned length = 1; length <= HUFFMAN_MAX_LENGTH; length++)
        slots += code->counts[length] << (HUFFMAN_MAX_LENGTH - length);
    return slots == HUFFMAN_TABLE_SIZE;
}

static unsigned reverse_11_bits(unsigned value)
{
#define REVERSE_2(n) n, (n) + 32, (n) + 16, (n) + 48
#define REVERSE_4(n) REVERSE_2(n), REVERSE_2((n) + 8), REVERSE_2((n) + 4), REVERSE_2((n) + 12)
    static const uint8_t reverse_6[64] = {REVERSE_4(0), REVERSE_4(2), REVERSE_4(1), REVERSE_4(3)};
    return (unsigned)reverse_6[value % 64] << 5 | reverse_6[value / 64] >> 1;
}

/* The code is canonical, and a lane gives a code word's top bit first, so its slots are those whose
 * low bits are the word reversed. The table is therefore grown a bit at a time: doubling it repeats
 * all shorter words, and each word of the new length is then one store. */
static void build_table(const huffman_code *code, huffman_table *table)
{
    unsigned word = 0; /* the next one, at the top of 11 bits */
    table->lengths[0] = table->symbols[0] = 0;
    for (unsigned length = 1; length <= HUFFMAN_MAX_LENGTH; length++) {
        size_t half = (size_t)1 << (length - 1);
        memcpy(table->lengths + half, table->lengths, half);
        memcpy(table->symbols + half, table->symbols, half);
        for (unsigned i = 0, count = code->counts[length]; i < count; i++) {
            unsigned slot = reverse_11_bits(word);
            table->lengths[slot] = (uint8_t)length;
            table->symbols[slot] = code->symbols[length][i];
            word += HUFFMAN_TABLE_SIZE >> length;
        }
    }
}

static bool huffman_table_read(byte_span payload, huffman_table *table, byte_span *lanes,
                               texsim_error *error)
{
    bit_sequence bits = bits_forward(payload);
    huffman_code code;
    if (!read_code(&bits, &code, error))
        return false;
    KRAKEN_REQUIRE(!bits_overran(&bits), error, "a Huffman code runs past the end of its array");
    *lanes = bits_rest(&bits);
    table->is_single = code.counts[0] > 0;
    if (table->is_single) {
        table->symbols[0] = code.symbols[0][0];
        return true;
    }
    KRAKEN_REQUIRE(is_complete(&code), error, "the lengths of a Huffman code do not add up");
    build_table(&code, table);
    return true;
}

/* Decoding interleaved Huffman lanes. */

#define HUFFMAN_LANES 3
#define HUFFMAN_MAX_GROUPS 2

/* Symbol i comes from lane i mod 3. Lane 0 has a range of its own; lanes 1 and 2 share one, from
 * its back and its front. */
typedef struct huffman_group {
    bit_sequence lanes[HUFFMAN_LANES];
    uint8_t *out;
    size_t left; /* symbols */
} huffman_group;

/* Writes every symbol. The lanes' positions then tell whether the data was valid. */

/* The Huffman inner loop. Each look-up waits for the one before it in its lane, so all the lanes
 * advance together, in rounds that need no bounds checks; the last few symbols go one by one. */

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

static void huffman_decode_groups(const huffman_table *table, huffman_group *groups, size_t count,
                                  bool avx2)
{
    if (avx2)
        run_groups_avx2(table, groups, count);
    else
        run_groups(table, groups, count);
    for (size_t i = 0; i < count; i++)
        finish_group(table, &groups[i]);
}

/* An array holds one or two groups of three lanes. */

static bool open_group(byte_span bytes, uint8_t *out, size_t count, huffman_group *group,
                       texsim_error *error)
{
    reader in = reader_over(bytes);
    byte_span own = reader_take(&in, reader_u16(&in));
    byte_span shared = kraken_take_rest(&in);
    KRAKEN_REQUIRE(!in.failed, error, "a Huffman lane runs past the end of its array");
    group->lanes[0] = bits_forward(own);
    group->lanes[1] = bits_backward(shared);
    group->lanes[2] = bits_forward(shared);
    group->out = out;
    group->left = count;
    return true;
}

/* One group for each half of the output. */
static bool open_two_groups(byte_span bytes, uint8_t *out, size_t count, huffman_group groups[2],
                            texsim_error *error)
{
    reader in = reader_over(bytes);
    size_t first_size = reader_u16(&in);
    first_size |= (size_t)reader_u8(&in) << 16;
    byte_span first = reader_take(&in, first_size);
    byte_span second = kraken_take_rest(&in);
    size_t half = (count + 1) / 2;
    return open_group(first, out, half, &groups[0], error) &&
           open_group(second, out + half, count - half, &groups[1], error);
}

static bool is_used_up(const huffman_group *group)
{
    return bits_bytes_used(&group->lanes[0]) == group->lanes[0].range.size &&
           bits_meet(&group->lanes[2], &group->lanes[1]);
}

bool kraken_decode_huffman(kraken_scratch *scratch, const kraken_array *array, uint8_t *out,
                           texsim_error *error)
{
    /* The processor's own prefetching cannot follow six short lanes, two of them backward. */
    for (size_t i = 0; i < array->payload.size; i += CPU_CACHE_LINE)
        cpu_prefetch(array->payload.data + i);
    huffman_table table;
    byte_span lanes;
    if (!huffman_table_read(array->payload, &table, &lanes, error))
        return false;
    if (table.is_single) {
        KRAKEN_REQUIRE(lanes.size == 0, error, "a Huffman array of one symbol has lanes");
        memset(out, table.symbols[0], array->size);
        return true;
    }
    huffman_group groups[HUFFMAN_MAX_GROUPS];
    size_t count = array->coding == KRAKEN_HUFFMAN_6 ? 2 : 1;
    if (!(count == 2 ? open_two_groups : open_group)(lanes, out, array->size, groups, error))
        return false;
    huffman_decode_groups(&table, groups, count, scratch->avx2);
    for (size_t i = 0; i < count; i++)
        KRAKEN_REQUIRE(is_used_up(&groups[i]), error,
                       "the Huffman lanes do not end with their symbols");
    return true;
}
