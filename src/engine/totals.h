/* The summary's figures, kept up as the frames go by. What happens outside the measured
 * window is followed, and not counted. */
#ifndef ENGINE_TOTALS_H
#define ENGINE_TOTALS_H

#include "texsim/policy.h"
#include "texsim/records.h"

typedef struct totals totals;

/* When an instance began to wait for its full forms. */
typedef struct wait_start {
    double time;
    double measured_seconds;
} wait_start;

totals *totals_create(uint32_t asset_count, const texsim_options *options, texsim_error *error);
void totals_free(totals *t);

/* Returns whether the frame is measured. */
bool totals_begin_frame(totals *t, double time);
bool totals_end_frame(totals *t, const texsim_frame_record *record, const texsim_factors *factors,
                      texsim_error *error);

void totals_switch(totals *t);
void totals_refusal(totals *t);
void totals_arrival(totals *t, const texsim_load_record *load, bool is_reload);
void totals_drop(totals *t, const texsim_load_record *load);
/* `change` more instances, or fewer if it is negative, now wait for the asset. */
void totals_blur(totals *t, uint32_t asset, int change);
wait_start totals_begin_wait(const totals *t);
void totals_end_wait(totals *t, uint32_t instance, wait_start wait);

/* Counts the time that the last frame is on screen. End the open waits after this. */
void totals_close_last_frame(totals *t);
/* Gives the summary to the caller, without its list of figures. */
texsim_summary *totals_take_summary(totals *t);

#endif
