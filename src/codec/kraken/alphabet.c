/* Reading the set of symbols that a table description covers. */
#include "codec/kraken/decoder.h"

#include "base/array.h"

#define MAX_RUN_CLASS 8
#define MAX_GAP_CLASS 7

/* Most are short, so each peek serves as many as end within it. */
static void read_unary_numbers(bit_sequence *bits, uint8_t *numbers, unsigned count)
{
    for (unsigned i = 0; i < count;) {
        numbers[i++] = (uint8_t)bits_read_unary(bits);
        unsigned used = 0;
        for (uint64_t word = bits_peek(bits); word != 0 && i < count;) {
            unsigned zeros = word_leading_zeros(word);
            numbers[i++] = (uint8_t)zeros;
            word = word << zeros << 1;
            used += zeros + 1;
        }
        bits->position += used;
    }
}

bool alphabet_read_classes(bit_sequence *bits, alphabet *a, texsim_error *error)
{
    a->count = 1 + bits_read(bits, 8);
    KRAKEN_REQUIRE(a->count >= 2, error, "an alphabet has only one symbol");
    a->span_count = 0;
    if (a->count < ALPHABET_SIZE)
        a->span_count = bits_read_below(bits, 2 * MIN(a->count, ALPHABET_SIZE + 1 - a->count));
    read_unary_numbers(bits, a->unary, a->count);
    read_unary_numbers(bits, a->span_classes, a->span_count);
    return true;
}

bool alphabet_read_symbols(bit_sequence *bits, alphabet *a, texsim_error *error)
{
    unsigned next = 0, found = 0;
    /* The last span that is written is a gap; a final run, of all that are left, is implied. */
    for (unsigned i = 0; i <= a->span_count; i++) {
        bool is_final = i == a->span_count, is_gap = (a->span_count - i) % 2 == 1;
        unsigned class = is_final ? 0 : a->span_classes[i];
        KRAKEN_REQUIRE(class <= (is_gap ? MAX_GAP_CLASS : MAX_RUN_CLASS), error,
                       "a span of an alphabet is too long");
        if (is_gap) {
            next += bits_read_lead(bits, class + 1) - 1;
            continue;
        }
        unsigned run = is_final ? a->count - found : bits_read_lead(bits, class);
        KRAKEN_REQUIRE(run > 0 && found + run <= a->count && next + run <= ALPHABET_SIZE, error,
                       "the spans of an alphabet do not match its size");
        for (unsigned j = 0; j < run; j++)
            a->symbols[found + j] = (uint8_t)(next + j);
        found += run;
        next += run;
    }
    return true;
}
