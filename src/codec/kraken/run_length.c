/* Run-length arrays: a script with data bytes at its front and operations at its back. */
#include "codec/kraken/array.h"

#include <string.h>

#define SET_RUN_VALUE 0x01
#define FIRST_LONG_RUN 0x09
#define FIRST_LONG_PAIR 0x10
#define FIRST_SHORT_PAIR 0x30

/* Copy some data bytes, then repeat the run value. */
typedef struct operation {
    size_t copied, repeated;
} operation;

static operation one_byte_operation(size_t code)
{
    return (operation){15 - code % 16, code / 16};
}

static operation two_byte_operation(size_t code, size_t before)
{
    size_t word = code << 8 | before;
    if (code < FIRST_LONG_RUN)
        return (operation){64 * (word - 0x01FF), 0};
    if (code < FIRST_LONG_PAIR)
        return (operation){0, 128 * (word - 0x08FF)};
    return (operation){(word - 0x1000) % 64, (word - 0x1000) / 64};
}

static bool run_script(byte_span script, uint8_t *out, size_t size, texsim_error *error)
{
    size_t front = 0, back = script.size, written = 0;
    uint8_t run_value = 0;
    while (front < back) {
        uint8_t code = script.data[--back];
        bool is_one_byte = code == 0 || code >= FIRST_SHORT_PAIR;
        KRAKEN_REQUIRE(is_one_byte || front < back, error, "a run-length operation is cut short");
        if (code == SET_RUN_VALUE) {
            run_value = script.data[front++];
            continue;
        }
        operation op =
            is_one_byte ? one_byte_operation(code) : two_byte_operation(code, script.data[--back]);
        KRAKEN_REQUIRE(op.copied <= back - front && op.copied + op.repeated <= size - written,
                       error, "a run-length operation overruns its data or its array");
        memcpy(out + written, script.data + front, op.copied);
        memset(out + written + op.copied, run_value, op.repeated);
        front += op.copied;
        written += op.copied + op.repeated;
    }
    KRAKEN_REQUIRE(written == size, error, "a run-length script does not fill its array");
    return true;
}

/* The start of the script is an array itself, and the rest follows that as it is. */
static bool decode_script(kraken_scratch *scratch, const kraken_array *array, byte_span *script,
                          texsim_error *error)
{
    reader in = reader_over(array->payload);
    kraken_array start;
    /* No encoder writes a script that is longer than its output; this is ample. */
    if (!kraken_array_open(&in, 2 * array->size + 64, &start, error))
        return false;
    byte_span rest = kraken_take_rest(&in);
    uint8_t *bytes = kraken_scratch_take(scratch, start.size + rest.size, error);
    if (!bytes || !kraken_array_decode(scratch, &start, bytes, error))
        return false;
    memcpy(bytes + start.size, rest.data, rest.size);
    *script = (byte_span){bytes, start.size + rest.size};
    return true;
}

bool kraken_decode_run_length(kraken_scratch *scratch, const kraken_array *array, uint8_t *out,
                              texsim_error *error)
{
    byte_span payload = array->payload;
    KRAKEN_REQUIRE(payload.size > 0, error, "a run-length array is empty");
    if (payload.size == 1) {
        memset(out, payload.data[0], array->size);
        return true;
    }
    byte_span script = {payload.data + 1, payload.size - 1};
    if (payload.data[0] != 0 && !decode_script(scratch, array, &script, error))
        return false;
    return run_script(script, out, array->size, error);
}
