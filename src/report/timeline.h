/* A replay's counters over time, in a fixed amount of memory.
 *
 * The trace is cut into equal stretches, and the frames of a stretch make one moment. A moment
 * keeps the lowest and highest value of each counter, so no peak is lost. In a short replay, every
 * frame is a moment.
 *
 * Without a trace the end is not known. Each moment then has the same number of frames, which
 * doubles whenever the timeline fills. */
#ifndef REPORT_TIMELINE_H
#define REPORT_TIMELINE_H

#include "base/arena.h"
#include "base/array.h"
#include "engine/rate_window.h"
#include "texsim/policy.h"
#include "texsim/records.h"

#define TIMELINE_MOMENTS 8192
#define TIMELINE_POLICY_COLUMNS 32 /* any more are only in frames.csv */

typedef enum series {
    SERIES_TOTAL_BYTES,
    SERIES_WANTED_BYTES,
    SERIES_RESIDENT_BYTES,
    SERIES_READ_RATE, /* over the window, as is the next */
    SERIES_DECODE_RATE,
    SERIES_PENDING_LOADS,
    SERIES_REFUSED_FORMS,
    SERIES_DRAWN_FULL,
    SERIES_DRAWN_LOW, /* without those that are waiting, as on the maps */
    SERIES_WAITING,
    SERIES_MISSING,
    SERIES_KA,
    SERIES_KB,
    SERIES_MIPS_SHORT,
    SERIES_MIPS_MAGNIFIED,
    SERIES_VISIBLE_SWITCHES, /* in the last second */
    SERIES_POLICY            /* the first of the policy's own columns */
} series;

/* What happened in a moment. page/model.js has the same bits. */
typedef enum mark {
    MARK_MAP_LOAD = 1,
    MARK_MENU = 2,
    MARK_CUT = 4,
    MARK_PRESSURE = 8, /* a step was set, by the trace or by the balancer */
    MARK_JUMP = 16     /* the camera did not travel here from the moment before */
} mark;

typedef struct moment {
    double start, end; /* the times of its first and last frames */
    unsigned marks;
    /* The rest is of its last frame. */
    unsigned gate; /* MARK_MAP_LOAD, MARK_MENU or 0 */
    texsim_camera camera;
    double ka, kb;
} moment;

typedef struct extent {
    double low, high;
} extent;

typedef struct timeline {
    double start, end;          /* of the trace; without one, of the frames so far */
    uint64_t frames;            /* added so far */
    uint64_t frames_per_moment; /* 0 with a trace */
    ARRAY(moment) moments;
    ARRAY(extent) extents; /* for each moment, one a series */
    const char *columns[TIMELINE_POLICY_COLUMNS];
    size_t column_count;

    uint32_t waiting; /* instances of that look; the caller keeps it up to date */

    arena names;
    rate_window read, decoded, visible_switches;
    double ka, fov_y; /* of the last frame */
    bool in_menu;
} timeline;

/* `trace` may be NULL. */
timeline timeline_over(const texsim_trace *trace);
void timeline_free(timeline *t);
/* The seconds over which the rates are taken. Default 1. */
void timeline_set_window(timeline *t, double seconds);

bool timeline_add_frame(timeline *t, const texsim_policy *policy, const texsim_frame_record *record,
                        texsim_error *error);

/* Only a timeline without a trace fills. It must then join its moments in pairs, before the next
 * frame: moment i becomes part of moment i / 2. */
bool timeline_is_full(const timeline *t);
void timeline_join_pairs(timeline *t);

/* The moment that the next frame, at `time`, will be in. */
uint32_t timeline_next_moment(const timeline *t, double time);
/* The last moment that starts at or before `time`, or else the first. */
uint32_t timeline_find(const timeline *t, double time);
/* The moment of the first frame at or after `time`, or else the last. */
uint32_t timeline_reaching(const timeline *t, double time);

extent timeline_extent(const timeline *t, size_t moment_index, size_t series_index);
/* Over all moments; 0 to 0 if the series never has a value. */
extent timeline_range(const timeline *t, size_t series_index);

#endif
