/* The tally: the summary's figures, kept up as the frames go by. What happens outside the measured
 * window is followed, and not counted. */
#ifndef ENGINE_TALLY_H
#define ENGINE_TALLY_H

#include "texsim/policy.h"
#include "texsim/records.h"

typedef struct tally tally;

/* When an instance began to wait for its full forms. */
typedef struct tally_wait {
    double time;
    double measured_seconds;
} tally_wait;

tally *tally_create(uint32_t asset_count, const texsim_options *options, texsim_error *error);
void tally_free(tally *t);

/* Returns whether the frame is measured. */
bool tally_begin_frame(tally *t, double time);
bool tally_end_frame(tally *t, const texsim_frame_record *record, const texsim_factors *factors,
                     texsim_error *error);

void tally_switch(tally *t);
void tally_refusal(tally *t);
void tally_arrival(tally *t, const texsim_load_record *load, bool is_reload);
void tally_drop(tally *t, const texsim_load_record *load);
/* One instance more, or fewer, waits for the asset. */
void tally_blur(tally *t, uint32_t asset, int change);
tally_wait tally_begin_wait(const tally *t);
void tally_end_wait(tally *t, uint32_t instance, tally_wait wait);

/* Lets the last frame take its time. Waits that are still open end after this. */
void tally_close_last_frame(tally *t);
/* Gives the summary to the caller, without its list of figures. */
texsim_summary *tally_take_summary(tally *t);

#endif
