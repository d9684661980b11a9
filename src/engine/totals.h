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

/* What the policy is doing at the end of a frame. */
typedef struct policy_status {
    bool is_holding_back; /* by its gate or its ramp */
    bool has_work_left;
    bool asks_for_less; /* its kA is below 1 */
} policy_status;

totals *totals_create(const texsim_scene *scene, const texsim_options *options,
                      texsim_error *error);
void totals_free(totals *t);

/* Returns whether the frame is measured. */
bool totals_begin_frame(totals *t, double time);
bool totals_is_measured(const totals *t);
bool totals_end_frame(totals *t, const texsim_frame_record *record, policy_status policy,
                      texsim_error *error);

/* `row` is the instance's draw parameters, or TEXSIM_NONE. */
void totals_switch(totals *t, uint32_t row);
void totals_visible_switch(totals *t, uint32_t row);
void totals_visible_asset(totals *t, uint32_t asset);
void totals_use(totals *t, uint32_t asset, bool is_in_use);
void totals_refusal(totals *t);
void totals_arrival(totals *t, const texsim_load_record *load, bool is_reload);
void totals_drop(totals *t, const texsim_load_record *load);
/* `change` more instances, or fewer if it is negative, now wait for the asset. */
void totals_blur(totals *t, uint32_t asset, int change);
wait_start totals_begin_wait(const totals *t);
void totals_end_wait(totals *t, uint32_t instance, wait_start wait);

/* For figures that their caller sums. They last as long as the summary. */
texsim_asset_totals *totals_of_asset(totals *t, uint32_t asset);
texsim_draw_param_totals *totals_of_row(totals *t, uint32_t row);

/* Counts the time that the last frame is on screen. End the open waits after this. */
void totals_close_last_frame(totals *t);
/* Gives the summary to the caller, without its list of figures. */
texsim_summary *totals_take_summary(totals *t);

#endif
