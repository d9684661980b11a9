/* The three forms in which a Huffman code is described, and the table built from it. */
#include "codec/kraken/huffman_table.h"

#include "codec/kraken/alphabet.h"
#include "codec/kraken/scratch.h"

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

bool huffman_table_read(byte_span payload, huffman_table *table, byte_span *lanes,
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
