/* The Kraken writer's Huffman and tANS payloads. */
#include "support/kraken_writer_parts.h"

#include "base/array.h"
#include "support/test.h"

#include <stdlib.h>

enum { SYMBOLS = 256, MAX_LENGTH = 11, MAX_SLOTS = 2048, STATES = 5 };

typedef struct symbol_set {
    unsigned count;
    uint8_t symbols[SYMBOLS]; /* those present, in increasing order */
    uint32_t uses[SYMBOLS];   /* by value */
    unsigned span_count;      /* gaps and runs in turn, from a gap that may be empty */
    unsigned spans[1 + SYMBOLS];
} symbol_set;

static symbol_set count_symbols(byte_span bytes)
{
    symbol_set set = {.span_count = 1};
    for (size_t i = 0; i < bytes.size; i++)
        set.uses[bytes.data[i]]++;
    for (unsigned symbol = 0; symbol < SYMBOLS; symbol++) {
        bool present = set.uses[symbol] > 0, in_run = set.span_count % 2 == 0;
        if (present)
            set.symbols[set.count++] = (uint8_t)symbol;
        set.span_count += present != in_run;
        set.spans[set.span_count - 1]++;
    }
    return set;
}

static unsigned zigzag(int value)
{
    return (unsigned)(value < 0 ? -2 * value - 1 : 2 * value);
}

static void put_below(bit_writer *b, unsigned value, unsigned bound)
{
    unsigned width = word_log2(bound - 1) + 1, short_codes = (1u << width) - bound;
    if (value < short_codes)
        put_bits(b, value, width - 1);
    else
        put_bits(b, value + short_codes, width);
}

/* An alphabet is written from its first span that is not empty up to its last run. */
static unsigned first_span(const symbol_set *set)
{
    return set->spans[0] == 0;
}

static unsigned last_run(const symbol_set *set)
{
    return set->span_count - 1 - set->span_count % 2;
}

static unsigned span_code(const symbol_set *set, unsigned index)
{
    return set->spans[index] + (index % 2 == 0);
}

static void put_alphabet_classes(kraken_writer *w, bit_writer *b, const symbol_set *set,
                                 const unsigned *unary)
{
    put_bits(b, set->count - 1, 8);
    if (set->count == SYMBOLS)
        note_feature(w, USED_FULL_ALPHABET);
    else
        put_below(b, last_run(set) - first_span(set), 2 * MIN(set->count, 257 - set->count));
    for (unsigned i = 0; i < set->count; i++)
        put_unary(b, unary[i]);
    for (unsigned i = first_span(set); i < last_run(set); i++)
        put_unary(b, word_log2(span_code(set, i)) - (i % 2 == 0));
}

static void put_alphabet_extras(bit_writer *b, const symbol_set *set)
{
    for (unsigned i = first_span(set); i < last_run(set); i++)
        put_lead(b, span_code(set, i));
}

typedef struct huffman_code {
    int lengths[SYMBOLS];
    unsigned words[SYMBOLS];
} huffman_code;

/* From the longest words, shortens the one that gains most until the code is complete. */
static huffman_code choose_code(const symbol_set *set)
{
    huffman_code code = {0};
    for (unsigned i = 0; i < set->count; i++)
        code.lengths[set->symbols[i]] = MAX_LENGTH;
    for (int spare = MAX_SLOTS - (int)set->count; spare > 0;) {
        unsigned best = 0, best_gain = 0;
        for (unsigned i = 0; i < set->count; i++) {
            unsigned s = set->symbols[i], gain = set->uses[s] << code.lengths[s];
            if (MAX_SLOTS >> code.lengths[s] <= spare && gain > best_gain)
                best = s, best_gain = gain;
        }
        spare -= MAX_SLOTS >> code.lengths[best]--;
    }
    unsigned word = 0;
    for (int length = 1; length <= MAX_LENGTH; length++, word *= 2)
        for (unsigned i = 0; i < set->count; i++)
            if (code.lengths[set->symbols[i]] == length)
                code.words[set->symbols[i]] = word++;
    return code;
}

static void put_huffman_list(kraken_writer *w, bit_writer *b, const symbol_set *set,
                             const int *lengths)
{
    note_feature(w, USED_HUFFMAN_LIST);
    put_bits(b, 0, 2);
    put_bits(b, set->count, 8);
    put_bits(b, 4, 3);
    for (unsigned i = 0; i < set->count; i++) {
        put_bits(b, set->symbols[i], 8);
        put_bits(b, (unsigned)lengths[set->symbols[i]] - 1, 4);
    }
}

static void put_huffman_running(kraken_writer *w, bit_writer *b, const symbol_set *set,
                                const int *lengths)
{
    note_feature(w, USED_HUFFMAN_RUNNING);
    unsigned low_bits = random_below(&w->random, 4), next = 0;
    put_bits(b, 1, 2);
    put_bits(b, low_bits, 2);
    put_bits(b, first_span(set), 1);
    int average = 32;
    for (unsigned span = first_span(set); span < set->span_count; span++) {
        put_unary(b, word_log2(set->spans[span] + 1) - 1);
        put_lead(b, set->spans[span] + 1);
        for (unsigned i = 0; span % 2 == 1 && i < set->spans[span]; i++) {
            int length = lengths[set->symbols[next++]];
            unsigned residual = zigzag(length - (average + 2) / 4);
            put_unary(b, residual >> low_bits);
            put_bits(b, residual, low_bits);
            average = (3 * average + 2) / 4 + length;
        }
    }
}

static void put_huffman_split(kraken_writer *w, bit_writer *b, const symbol_set *set,
                              const int *lengths)
{
    note_feature(w, USED_HUFFMAN_SPLIT);
    unsigned low_bits = random_below(&w->random, 4), residuals[SYMBOLS], high[SYMBOLS];
    int sum = 30;
    for (unsigned i = 0; i < set->count; i++) {
        int difference = lengths[set->symbols[i]] - sum / 4 - 1;
        residuals[i] = zigzag(difference);
        high[i] = residuals[i] >> low_bits;
        sum += difference;
    }
    put_bits(b, 2, 2);
    put_bits(b, low_bits, 2);
    put_alphabet_classes(w, b, set, high);
    for (unsigned i = 0; i < set->count; i++)
        put_bits(b, residuals[i], low_bits);
    put_alphabet_extras(b, set);
}

static void put_lane_group(const huffman_code *code, byte_span bytes, buffer *out)
{
    bit_writer lanes[3] = {{.low_first = true}, {.low_first = true}, {.low_first = true}};
    for (size_t i = 0; i < bytes.size; i++)
        for (int bit = code->lengths[bytes.data[i]] - 1; bit >= 0; bit--)
            put_bits(&lanes[i % 3], code->words[bytes.data[i]] >> bit, 1);
    buffer_u16(out, (uint16_t)lanes[0].bytes.size);
    put_buffer(out, &lanes[0].bytes);
    put_two_ended(out, &lanes[2], &lanes[1]);
}

void put_huffman(kraken_writer *w, byte_span bytes, bool six_lanes, buffer *out)
{
    symbol_set set = count_symbols(bytes);
    bit_writer b = {0};
    if (set.count == 1) {
        note_feature(w, USED_HUFFMAN_SINGLE);
        put_bits(&b, 1 << 8 | bytes.data[0], 2 + 8 + 8);
        put_buffer(out, &b.bytes);
        return;
    }
    huffman_code code = choose_code(&set);
    if (set.count < SYMBOLS && one_in(w, 3))
        put_huffman_list(w, &b, &set, code.lengths);
    else
        (one_in(w, 2) ? put_huffman_running : put_huffman_split)(w, &b, &set, code.lengths);
    put_buffer(out, &b.bytes);

    note_feature(w, six_lanes ? USED_SIX_LANES : USED_THREE_LANES);
    size_t half = six_lanes ? (bytes.size + 1) / 2 : 0;
    if (six_lanes) {
        buffer first = {0};
        put_lane_group(&code, span_part(bytes, 0, half), &first);
        buffer_u16(out, (uint16_t)first.size);
        buffer_u8(out, (uint8_t)(first.size >> 16));
        put_buffer(out, &first);
    }
    put_lane_group(&code, span_part(bytes, half, bytes.size - half), out);
}

typedef struct tans_code {
    unsigned state_bits;
    unsigned weights[SYMBOLS];
    unsigned first[SYMBOLS];   /* of the symbol's part of `slots` */
    unsigned slots[MAX_SLOTS]; /* by symbol, and increasing within each */
} tans_code;

static void choose_weights(const symbol_set *set, size_t total_uses, tans_code *code)
{
    unsigned spare = (1u << code->state_bits) - set->count, left = spare;
    for (unsigned i = 0; i < set->count; i++) {
        unsigned s = set->symbols[i], share = (unsigned)(set->uses[s] * spare / total_uses);
        code->weights[s] = 1 + share;
        left -= share;
    }
    code->weights[set->symbols[0]] += left;
}

static void assign_slots(tans_code *code)
{
    unsigned size = 1u << code->state_bits, dealt = size, holders[MAX_SLOTS] = {0};
    for (unsigned s = SYMBOLS; s-- > 0;)
        if (code->weights[s] == 1)
            holders[--dealt] = s;
    unsigned quarters[4] = {0}, ticket = 0, next[SYMBOLS], total = 0;
    for (unsigned q = 1; q < 4; q++)
        quarters[q] = quarters[q - 1] + (dealt + 4 - q) / 4;
    for (unsigned s = 0; s < SYMBOLS; s++) {
        for (unsigned i = 0; code->weights[s] > 1 && i < code->weights[s]; i++, ticket++)
            holders[quarters[ticket % 4] + ticket / 4] = s;
        code->first[s] = next[s] = total;
        total += code->weights[s];
    }
    for (unsigned slot = 0; slot < size; slot++)
        code->slots[next[holders[slot]]++] = slot;
}

static void put_tans_list(kraken_writer *w, bit_writer *b, const symbol_set *set,
                          const tans_code *code)
{
    note_feature(w, USED_TANS_LIST);
    put_bits(b, 0, 1);
    put_bits(b, set->count - 2, 3);
    put_bits(b, code->state_bits, 4);
    unsigned written = 0, previous = 0;
    for (unsigned weight = 1; written < set->count; weight++) {
        for (unsigned i = 0; i < set->count; i++) {
            if (code->weights[set->symbols[i]] != weight)
                continue;
            put_bits(b, set->symbols[i], 8);
            if (++written < set->count)
                put_bits(b, weight - previous, code->state_bits);
            previous = weight;
        }
    }
}

static void put_tans_dense(kraken_writer *w, bit_writer *b, const symbol_set *set,
                           const tans_code *code)
{
    note_feature(w, USED_TANS_DENSE);
    unsigned low_bits = random_below(&w->random, 8), values[SYMBOLS], classes[SYMBOLS];
    int average = 6;
    for (unsigned i = 0; i < set->count; i++) {
        int count = (int)code->weights[set->symbols[i]] - 1, predicted = average / 4;
        values[i] = count <= 2 * predicted ? zigzag(count - predicted) : (unsigned)count;
        values[i] += 1u << low_bits;
        classes[i] = word_log2(values[i]) - low_bits;
        average += MIN(count, 2 * predicted) - predicted;
    }
    put_bits(b, 1, 1);
    put_bits(b, low_bits, 3);
    put_alphabet_classes(w, b, set, classes);
    put_alphabet_extras(b, set);
    for (unsigned i = 0; i < set->count; i++)
        put_lead(b, values[i]);
}

/* Works back from the final states, and then writes the bits in the order of their reading. */
static void put_tans_data(const tans_code *code, byte_span bytes, buffer *out)
{
    size_t count = bytes.size - STATES;
    struct {
        unsigned bits, width;
    } *steps = calloc(count, sizeof *steps);
    assert_present(steps);
    unsigned states[STATES];
    for (size_t i = 0; i < STATES; i++)
        states[i] = bytes.data[count + i];
    for (size_t i = count; i-- > 0;) {
        unsigned symbol = bytes.data[i], weight = code->weights[symbol];
        unsigned number = states[i % STATES] + (1u << code->state_bits);
        steps[i].bits = number;
        for (; number >= 2 * weight; number /= 2)
            steps[i].width++;
        states[i % STATES] = code->slots[code->first[symbol] + number - weight];
    }
    bit_writer ends[2] = {{.low_first = true}, {.low_first = true}};
    for (size_t i = 0; i < STATES; i++)
        put_bits(&ends[i % 2], states[i], code->state_bits);
    for (size_t i = 0; i < count; i++)
        put_bits(&ends[i / STATES % 2], steps[i].bits, steps[i].width);
    put_two_ended(out, &ends[0], &ends[1]);
    free(steps);
}

void put_tans(kraken_writer *w, byte_span bytes, buffer *out)
{
    symbol_set set = count_symbols(bytes);
    if (set.count < 2 || bytes.size <= STATES)
        return;
    tans_code code = {.state_bits = 8 + random_below(&w->random, 4)};
    choose_weights(&set, bytes.size, &code);
    assign_slots(&code);
    bit_writer b = {0};
    put_bits(&b, code.state_bits - 8, 1 + 2);
    (set.count <= 9 && one_in(w, 2) ? put_tans_list : put_tans_dense)(w, &b, &set, &code);
    put_buffer(out, &b.bytes);
    put_tans_data(&code, bytes, out);
}
