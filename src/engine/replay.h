/* Replaying a trace as far as a caller needs. */
#ifndef ENGINE_REPLAY_H
#define ENGINE_REPLAY_H

#include "texsim/sim.h"

/* Called after each frame. */
typedef bool replay_watcher(void *context, const texsim_sim *sim, bool *is_done,
                            texsim_error *error);

/* Steps a new simulation until the watcher, which may be NULL, is done or the trace ends. The
 * simulation is the caller's, to finish or only to free. */
texsim_sim *replay_until(const texsim_setup *setup, const texsim_trace *trace,
                         replay_watcher *watch, void *context, texsim_error *error);

#endif
