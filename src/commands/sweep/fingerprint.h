/* A hash of all that decides a sweep's results, so that a shard of an earlier or another sweep is
 * never merged into this one. */
#ifndef COMMANDS_SWEEP_FINGERPRINT_H
#define COMMANDS_SWEEP_FINGERPRINT_H

#include "commands/sweep/plan.h"

/* Fails if the options of any run are at odds with each other. */
bool fingerprint_sweep(const texsim_sweep_setup *setup, const sweep_plan *plan, uint64_t *hash,
                       texsim_error *error);

#endif
