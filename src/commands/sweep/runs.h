/* Making the runs of one shard. */
#ifndef COMMANDS_SWEEP_RUNS_H
#define COMMANDS_SWEEP_RUNS_H

#include "commands/sweep/grid.h"
#include "commands/sweep/plan.h"

/* Fills in their rows. A shard without runs leaves the grid without columns. */
bool runs_make(const texsim_sweep_setup *setup, const sweep_plan *plan, sweep_grid *grid,
               texsim_error *error);

#endif
