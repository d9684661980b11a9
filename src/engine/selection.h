/* Selection: which instances are active, and at which levels.
 *
 * A scan steps every instance every frame. The event-driven way takes the same steps, but only
 * where one could change something:
 *
 * - An instance out of reach of the camera's neighbourhood is dormant, and costs nothing.
 * - The distance to a box changes no faster than the camera moves, so a tracked instance sleeps on
 *   an odometer of camera travel until its range could be crossed.
 * - Its levels sleep on an odometer that also counts how far their thresholds move with the field
 *   of view, kA and kB. That is in proportion to their size, so each power of two has its own. */
#ifndef ENGINE_SELECTION_H
#define ENGINE_SELECTION_H

#include "engine/tracked.h"

typedef struct selection selection;

/* The set must outlive it. */
selection *selection_create(tracked_set *instances, texsim_selection method, texsim_error *error);
void selection_free(selection *s);

/* Steps activation, then the levels, and marks each instance that changed. */
bool selection_step(selection *s, const viewpoint *view, texsim_error *error);

#endif
