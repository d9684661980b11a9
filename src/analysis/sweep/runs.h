/* Making the runs of one shard. */
#ifndef ANALYSIS_SWEEP_RUNS_H
#define ANALYSIS_SWEEP_RUNS_H

#include "analysis/sweep/grid.h"
#include "analysis/sweep/plan.h"

/* Fills in their rows. A shard without runs leaves the grid without columns. */
bool runs_make(const texsim_sweep_setup *setup, const sweep_plan *plan, sweep_grid *grid,
               texsim_error *error);

#endif
