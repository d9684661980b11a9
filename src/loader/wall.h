/* Real time, and the live clock that paces a replay by it. */
#ifndef LOADER_WALL_H
#define LOADER_WALL_H

#include "texsim/error.h"
#include "texsim/monitor.h"

/* The longest wait between two checks for cancellation. */
#define WALL_POLL_MILLISECONDS 50

/* From an arbitrary start; it never goes back. */
double wall_seconds(void);
/* The time that all of this process's threads have spent on a core; NAN if it cannot be had. */
double wall_core_seconds(void);
/* Whether threads that worked so long by the wall, and so long on a core, often waited for one. */
bool wall_was_disturbed(double work_seconds, double core_seconds);

/* Ties the trace's time to the wall's, and waits for frames on a libuv timer. */
typedef struct pacer pacer;

pacer *pacer_create(double speed, texsim_error *error);
void pacer_free(pacer *p);

/* It is now `time`. */
void pacer_start(pacer *p, double time);
/* The trace's time at a reading of wall_seconds. */
double pacer_time_at(const pacer *p, double wall);

/* Returns once `time` has come, or fails if the monitor cancels first. */
bool pacer_wait(pacer *p, double time, const texsim_monitor *monitor, texsim_error *error);
/* Frames that were asked for only after the next one was due. */
uint64_t pacer_late_frames(const pacer *p);

#endif
