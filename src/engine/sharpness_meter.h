/* Measuring sharpness during a simulation: samples of the whole view, and visible switches. */
#ifndef ENGINE_SHARPNESS_METER_H
#define ENGINE_SHARPNESS_METER_H

#include "engine/sized_slots.h"
#include "engine/tracked.h"
#include "texsim/sim.h"

typedef struct sharpness_meter sharpness_meter;

/* The arguments must outlive it. It fills in the counters' sharpness, and adds to the sums. */
sharpness_meter *sharpness_meter_create(const rules *r, const viewpoint *view,
                                        texsim_frame_record *counters, totals *sums,
                                        texsim_error *error);
void sharpness_meter_free(sharpness_meter *m);

/* Before the frame's changes. Gives room for a drawn_form for each use of one instance; or NULL if
 * no slot of the scene has a size, and the next two are then not called. */
uint8_t *sharpness_meter_begin_frame(sharpness_meter *m);
/* For each changed instance, in their order, with what it now draws in that room. */
bool sharpness_meter_follow(sharpness_meter *m, tracked *t, texsim_error *error);
/* After the changes. It takes a sample if one is due. */
void sharpness_meter_end_frame(sharpness_meter *m);

void sharpness_meter_summarise(const sharpness_meter *m, texsim_summary *summary);

/* `t` is NULL for an instance that is not tracked. */
texsim_slot_state sharpness_meter_describe(const sharpness_meter *m, const tracked *t,
                                           uint32_t instance, uint32_t slot);

#endif
