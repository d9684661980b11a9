/* Real time, from libuv's monotonic clock and its timers. */
#include "loader/wall.h"

#include "base/array.h"
#include "base/error.h"

#include <math.h>
#include <stdlib.h>
#include <uv.h>

/* libuv's timers count whole milliseconds, so a shorter delay does not make a frame late. */
#define TIMER_SLACK_SECONDS 2e-3
/* Threads that had a core for less than this share of their time were disturbed. Some systems count
 * processor time in steps of 16 ms, so short work is not judged. */
#define LEAST_CORE_SHARE 0.85
#define LEAST_SECONDS_TO_JUDGE 0.2

double wall_seconds(void)
{
    return (double)uv_hrtime() * 1e-9;
}

double wall_core_seconds(void)
{
    uv_rusage_t usage;
    if (uv_getrusage(&usage) != 0)
        return NAN;
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1e-6;
}

bool wall_was_disturbed(double work_seconds, double core_seconds)
{
    return work_seconds >= LEAST_SECONDS_TO_JUDGE && core_seconds < LEAST_CORE_SHARE * work_seconds;
}

/* Deadlines are counted from the start, so a late frame does not delay those after it. */
struct pacer {
    uv_loop_t loop;
    uv_timer_t timer;
    double speed;
    double start_time, start_wall;
    double last_due;
    uint64_t late_frames;
};

pacer *pacer_create(double speed, texsim_error *error)
{
    pacer *p = array_new(1, sizeof *p, error);
    if (!p)
        return NULL;
    int status = uv_loop_init(&p->loop);
    if (status != 0) {
        free(p);
        texsim_fail(error, TEXSIM_ERROR_IO, "cannot start a timer: %s", uv_strerror(status));
        return NULL;
    }
    uv_timer_init(&p->loop, &p->timer);
    p->speed = speed;
    return p;
}

void pacer_free(pacer *p)
{
    if (!p)
        return;
    uv_close((uv_handle_t *)&p->timer, NULL);
    uv_run(&p->loop, UV_RUN_DEFAULT);
    uv_loop_close(&p->loop);
    free(p);
}

void pacer_start(pacer *p, double time)
{
    p->start_time = time;
    p->start_wall = p->last_due = wall_seconds();
}

double pacer_time_at(const pacer *p, double wall)
{
    return p->start_time + (wall - p->start_wall) * p->speed;
}

/* Nothing to do: uv_run returns once its only timer has fired. */
static void on_timer(uv_timer_t *timer)
{
    (void)timer;
}

static void sleep_for(pacer *p, double seconds)
{
    uv_update_time(&p->loop);
    uv_timer_start(&p->timer, on_timer, (uint64_t)fmin(ceil(seconds * 1e3), WALL_POLL_MILLISECONDS),
                   0);
    uv_run(&p->loop, UV_RUN_DEFAULT);
}

bool pacer_wait(pacer *p, double time, const texsim_monitor *monitor, texsim_error *error)
{
    double due = p->start_wall + (time - p->start_time) / p->speed;
    double now = wall_seconds();
    p->late_frames += now - due > fmax(due - p->last_due, TIMER_SLACK_SECONDS);
    p->last_due = due;
    while (now < due) {
        if (monitor && monitor->cancelled && monitor->cancelled(monitor->context))
            return FAIL(error, TEXSIM_ERROR_CANCELLED, "interrupted");
        sleep_for(p, due - now);
        now = wall_seconds();
    }
    return true;
}

uint64_t pacer_late_frames(const pacer *p)
{
    return p->late_frames;
}
