/* Damaging input. */
#include "support/damage.h"

#include "base/random.h"
#include "io/file.h"
#include "io/output.h"
#include "support/files.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

enum { MUTATIONS = 300, MOST_BYTES_CHANGED = 3 };

/* The copy is of the exact size, so that the sanitiser sees a read past its end. */
static bool accepts(fuzz_target *target, byte_span input, rng *mutation)
{
    uint8_t *copy = malloc(input.size ? input.size : 1);
    assert_present(copy);
    if (input.size)
        memcpy(copy, input.data, input.size);
    if (mutation)
        for (uint32_t n = 1 + random_below(mutation, MOST_BYTES_CHANGED); n > 0; n--)
            copy[random_below(mutation, (uint32_t)input.size)] = (uint8_t)random_bits(mutation);

    texsim_error error = {0};
    bool accepted = target((byte_span){copy, input.size}, &error);
    free(copy);
    if (!accepted && (error.code == TEXSIM_OK || !error.message[0]))
        fail_msg("%zu bytes were refused without a message", input.size);
    return accepted;
}

typedef struct trial {
    fuzz_target *target;
    byte_span sample;
} trial;

static bool run_trial(void *context, texsim_error *error)
{
    const trial *t = context;
    return t->target(t->sample, error);
}

static void save_seed(const char *name, byte_span sample)
{
    unsigned long long hash = 0;
    for (size_t i = 0; i < sample.size; i++)
        hash = random_mix(hash + sample.data[i] + 1);
    texsim_error error;
    assert_ok(output_put(test_text(BINARY_DIR "/seeds/%s/%016llx", name, hash), sample, &error),
              &error);
}

static void run_regressions(const char *name, fuzz_target *target)
{
    const char *folder = source_path(test_text("tests/fuzz/regressions/%s", name));
    if (file_examine(folder).kind != FILE_DIRECTORY)
        return;
    texsim_error error;
    directory_listing listing = {0};
    assert_ok(directory_list(folder, &listing, &error), &error);
    for (size_t i = 0; i < listing.entries.count; i++)
        accepts(target, read_bytes(test_text("%s/%s", folder, listing.entries.items[i].name)),
                NULL);
    directory_listing_free(&listing);
}

void damage_sweep(const char *name, fuzz_target *target, byte_span sample, cut_outcome cuts)
{
    sweep_allocations(run_trial, &(trial){target, sample});
    save_seed(name, sample);
    for (size_t length = 0; length < sample.size; length++)
        if (accepts(target, (byte_span){sample.data, length}, NULL) && cuts == CUTS_ARE_REFUSED)
            fail_msg("the sample was accepted when cut to %zu of %zu bytes", length, sample.size);
    rng mutation = {sample.size};
    for (int i = 0; i < MUTATIONS; i++)
        accepts(target, sample, &mutation);
    run_regressions(name, target);
}
