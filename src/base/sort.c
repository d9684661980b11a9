/* Sorting whole numbers: by insertion when they are few, and otherwise a digit at a time. */
#include "base/sort.h"

enum { FEW = 96, DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS };

static void sort_by_insertion(uint64_t *entries, size_t count, unsigned lowest_bit)
{
    for (size_t i = 1; i < count; i++) {
        uint64_t entry = entries[i];
        size_t place = i;
        for (; place > 0 && entries[place - 1] >> lowest_bit > entry >> lowest_bit; place--)
            entries[place] = entries[place - 1];
        entries[place] = entry;
    }
}

static void sort_by_digit(const uint64_t *from, uint64_t *to, size_t count, unsigned shift)
{
    size_t starts[DIGITS + 1] = {0};
    for (size_t i = 0; i < count; i++)
        starts[(from[i] >> shift) % DIGITS + 1]++;
    for (size_t digit = 0; digit < DIGITS; digit++)
        starts[digit + 1] += starts[digit];
    for (size_t i = 0; i < count; i++)
        to[starts[(from[i] >> shift) % DIGITS]++] = from[i];
}

uint64_t *sort_by_high_bits(uint64_t *entries, uint64_t *spare, size_t count, unsigned lowest_bit)
{
    if (count <= FEW) {
        sort_by_insertion(entries, count, lowest_bit);
        return entries;
    }
    uint64_t bits_in_use = 0;
    for (size_t i = 0; i < count; i++)
        bits_in_use |= entries[i];
    for (unsigned shift = lowest_bit; shift < 64 && bits_in_use >> shift; shift += DIGIT_BITS) {
        sort_by_digit(entries, spare, count, shift);
        uint64_t *sorted = spare;
        spare = entries;
        entries = sorted;
    }
    return entries;
}
