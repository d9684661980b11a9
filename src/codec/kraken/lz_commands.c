/* Running the commands of an LZ chunk. */
#include "codec/kraken/lz.h"

#include <string.h>

static void emit_literals(uint8_t *out, const uint8_t *literals, size_t count, bool delta,
                          size_t distance)
{
    if (!delta)
        memcpy(out, literals, count);
    for (size_t i = 0; delta && i < count; i++)
        out[i] = (uint8_t)(literals[i] + (out - distance)[i]);
}

bool lz_run_commands(const kraken_scratch *scratch, const lz_arrays *arrays, const lz_lists *lists,
                     bool delta, lz_output output, texsim_error *error)
{
    (void)scratch;
    size_t recent[4] = {8, 8, 8}, lengths = 0, distances = 0, literals = 0;
    uint8_t *out = output.start;
    for (size_t i = 0; i < arrays->commands.size; i++) {
        unsigned command = arrays->commands.data[i], selector = command >> 6;
        size_t count = command & 3, length = (command >> 2 & 15) + 2;
        KRAKEN_REQUIRE(lengths + (count == 3) + (length == 17) <= arrays->length_codes.size &&
                           distances + (selector == 3) <= arrays->distance_codes.size,
                       error, "the commands need more lengths or distances than there are");
        if (count == 3)
            count = lists->lengths[lengths++];
        if (length == 17)
            length = 14 + lists->lengths[lengths++];
        KRAKEN_REQUIRE(count <= arrays->literals.size - literals &&
                           count + length <= (size_t)(output.end - out),
                       error, "a command overruns its literals or its chunk");
        emit_literals(out, arrays->literals.data + literals, count, delta, recent[0]);
        literals += count;
        out += count;
        recent[3] = lists->distances[distances];
        distances += selector == 3;
        size_t distance = recent[selector];
        memmove(recent + 1, recent, selector * sizeof *recent);
        recent[0] = distance;
        KRAKEN_REQUIRE(distance <= (size_t)(out - output.window), error,
                       "a match reaches before the start of the data");
        for (; length > 0; length--, out++)
            *out = *(out - distance);
    }
    size_t count = arrays->literals.size - literals;
    KRAKEN_REQUIRE(count == (size_t)(output.end - out) && lengths == arrays->length_codes.size &&
                       distances == arrays->distance_codes.size,
                   error, "the commands do not end with their chunk");
    emit_literals(out, arrays->literals.data + literals, count, delta, recent[0]);
    return true;
}
