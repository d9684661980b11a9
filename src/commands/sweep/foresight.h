/* What an evictor that knows the future would have read.
 *
 * It has to hold each form whenever the run both needed and had it, within the same budget. To make
 * room it drops the form whose next use is furthest off. With forms of unequal size that is a
 * baseline, and not the optimum. */
#ifndef COMMANDS_SWEEP_FORESIGHT_H
#define COMMANDS_SWEEP_FORESIGHT_H

#include "texsim/options.h"
#include "texsim/records.h"

typedef struct foresight foresight;

foresight *foresight_create(const texsim_scene *scene, texsim_error *error);
void foresight_free(foresight *f);

texsim_observer foresight_observer(foresight *f);

static inline bool window_holds(const texsim_options *options, double time)
{
    return time >= options->from - TEXSIM_TIME_EPSILON && time <= options->to + TEXSIM_TIME_EPSILON;
}

/* After the replay. Like the summary's figure, it covers the window and not the initial load. */
bool foresight_read_bytes(foresight *f, const texsim_options *options, uint64_t *bytes,
                          texsim_error *error);

#endif
