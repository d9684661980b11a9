/* Damaging input. */
#ifndef SUPPORT_DAMAGE_H
#define SUPPORT_DAMAGE_H

#include "base/bytes.h"
#include "support/allocation.h"

/* tests/fuzz/NAME_target.c defines FUZZ_TARGET(NAME): it reads the input in full, frees what it
 * made and says whether the input was accepted. libFuzzer and sweep_damage both drive it. */
#define FUZZ_TARGET(name) bool fuzz_##name(byte_span input, texsim_error *error)

typedef bool fuzz_target(byte_span input, texsim_error *error);

typedef enum cut_outcome {
    CUTS_ARE_REFUSED,
    CUTS_MAY_PASS /* text, or a format whose tail is optional */
} cut_outcome;

/* The target accepts the sample; survives it cut at every length, and with seeded bytes changed;
 * reports each allocation that fails; and survives each file in tests/fuzz/regressions/NAME/.
 * The sample also becomes a seed for libFuzzer. Keep it to a few kilobytes. */
#define sweep_damage(name, sample, cuts) damage_sweep(#name, fuzz_##name, sample, cuts)
void damage_sweep(const char *name, fuzz_target *target, byte_span sample, cut_outcome cuts);

#endif
