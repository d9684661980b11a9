/* The runs of a sweep: each varied option's values, crossed. */
#ifndef COMMANDS_SWEEP_PLAN_H
#define COMMANDS_SWEEP_PLAN_H

#include "base/arena.h"
#include "base/array.h"
#include "texsim/sweep.h"

typedef struct sweep_axis {
    uint32_t option;
    ARRAY(const char *) values; /* as texsim_options_set reads them */
} sweep_axis;

/* Starts zeroed, and is freed whether or not it was made. */
typedef struct sweep_plan {
    texsim_options base;
    ARRAY(sweep_axis) axes;
    size_t run_count;
    uint32_t shard, shard_count; /* from 1; both are 1 for a whole sweep */
    arena memory;
} sweep_plan;

bool plan_make(sweep_plan *plan, const texsim_sweep_setup *setup, texsim_error *error);
void plan_free(sweep_plan *plan);

const char *plan_value(const sweep_plan *plan, size_t run, size_t axis);
bool plan_options(const sweep_plan *plan, size_t run, texsim_options *options, texsim_error *error);
bool plan_varies(const sweep_plan *plan, const char *option);

#endif
