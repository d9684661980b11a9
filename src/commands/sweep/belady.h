/* A baseline for bytes read: Belady's rule, an evictor that knows the future.
 *
 * It has to hold each form whenever the run both needed and had it, within the same budget. To make
 * room it drops the form whose next use is furthest off. With forms of unequal size that is a
 * baseline, and not the optimum. */
#ifndef COMMANDS_SWEEP_BELADY_H
#define COMMANDS_SWEEP_BELADY_H

#include "texsim/options.h"
#include "texsim/records.h"

typedef struct belady belady;

belady *belady_create(const texsim_scene *scene, texsim_error *error);
void belady_free(belady *b);

texsim_observer belady_observer(belady *b);

static inline bool window_holds(const texsim_options *options, double time)
{
    return time >= options->from - TEXSIM_TIME_EPSILON && time <= options->to + TEXSIM_TIME_EPSILON;
}

/* After the replay. Like the summary's figure, it covers the window and not the initial load. */
bool belady_read_bytes(belady *b, const texsim_options *options, uint64_t *bytes,
                       texsim_error *error);

#endif
