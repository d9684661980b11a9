/* Warnings about a trace that is valid but is probably not what its author meant. */
#include "trace/review.h"

#include "base/geometry.h"
#include "base/monitor.h"
#include "base/number.h"
#include "trace/walk.h"

/* Degrees. Every angle in radians is below it, and no real lens is. */
#define NARROWEST_FOV 3.15

/* Metres between rows of equal time: a logger that repeats a timestamp has not jumped. */
#define LONGEST_JITTER 0.1

typedef struct findings {
    uint64_t jumps;
    double longest_jump, jump_from, jump_to;
    double widest_fov;
    bool ends_loading;
} findings;

static void note_jump(findings *found, const trace_walk *walk)
{
    const texsim_trace_row *to = &walk->trace->rows[walk->passed];
    double metres = texsim_distance(walk->camera.position, to->camera.position);
    double seconds = to->time - walk->time;
    if (metres <= (seconds > TEXSIM_TIME_EPSILON ? TRACE_FASTEST_SPEED * seconds : LONGEST_JITTER))
        return;
    found->jumps++;
    if (metres > found->longest_jump) {
        found->longest_jump = metres;
        found->jump_from = walk->time;
        found->jump_to = to->time;
    }
}

static findings examine(const texsim_trace *trace)
{
    findings found = {0};
    trace_walk walk = {.trace = trace};
    while (trace_walk_next(&walk)) {
        found.widest_fov = MAX(found.widest_fov, walk.camera.fov_y);
        if (trace_walk_glides(&walk))
            note_jump(&found, &walk);
    }
    found.ends_loading = walk.loading;
    return found;
}

void trace_review(const texsim_trace *trace, const texsim_monitor *monitor)
{
    const char *name = trace->path ? trace->path : "the trace";
    findings found = examine(trace);
    if (found.jumps)
        monitor_warn(monitor,
                     "%s: the camera exceeds %.0f m/s without a cut at %s row%s (the longest jump "
                     "is %s m, from time %s to %s); add the event cut where it jumps, or every "
                     "peak is inflated",
                     name, TRACE_FASTEST_SPEED, number_format_count(found.jumps).text,
                     found.jumps == 1 ? "" : "s", number_format_rounded(found.longest_jump, 2).text,
                     number_format_rounded(found.jump_from, 3).text,
                     number_format_rounded(found.jump_to, 3).text);
    if (trace->row_count && found.widest_fov < NARROWEST_FOV)
        monitor_warn(monitor,
                     "%s: fov_y is never above %s, which looks like radians; give it in degrees",
                     name, number_format_rounded(found.widest_fov, 3).text);
    if (found.ends_loading)
        monitor_warn(monitor,
                     "%s: the last load_begin has no load_end, so the camera stands still from "
                     "there on; add one if the load ended",
                     name);
}
