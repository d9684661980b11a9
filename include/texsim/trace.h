/* A trace: the camera's path and its events, and the frames that sample it. */
#ifndef TEXSIM_TRACE_H
#define TEXSIM_TRACE_H

#include "texsim/error.h"
#include "texsim/geometry.h"
#include "texsim/monitor.h"

TEXSIM_BEGIN

/* Times that differ by at most this many seconds are equal. */
#define TEXSIM_TIME_EPSILON 1e-6

/* As a frame rate: each row of the trace is a frame. */
#define TEXSIM_FPS_TRACE 0.0

/* The highest step of memory pressure. The lowest is 0. */
#define TEXSIM_MAX_PRESSURE 4

/* What can happen at a row of a trace. */
typedef enum texsim_event_kind {
    TEXSIM_EVENT_CUT,        /* the camera jumps to this row */
    TEXSIM_EVENT_LOAD_BEGIN, /* a map load starts; the camera is already at its destination */
    TEXSIM_EVENT_LOAD_END,   /* the map load ends */
    TEXSIM_EVENT_MENU_OPEN,  /* the character-creation screen opens */
    TEXSIM_EVENT_MENU_CLOSE, /* it closes */
    TEXSIM_EVENT_PRESSURE    /* the step of memory pressure is set */
} texsim_event_kind;

/* One event of a trace. */
typedef struct texsim_event {
    /* What happens. */
    texsim_event_kind kind;
    /* For TEXSIM_EVENT_PRESSURE: the step, 0 to TEXSIM_MAX_PRESSURE. */
    int step;
    /* The time of its row, in seconds, which may be earlier than the frame that it applies on. */
    double time;
} texsim_event;

/* One point of the path. */
typedef struct texsim_trace_row {
    /* Seconds; never less than the row before. */
    double time;
    /* The camera at that time. */
    texsim_camera camera;
    /* The row's events, as a range of the trace's. */
    uint32_t first_event, event_count;
} texsim_trace_row;

/* The library allocates a trace and owns all that it points to. */
typedef struct texsim_trace {
    /* The file that it was read from, for messages; NULL if it was built in memory. */
    const char *path;
    /* Its rows and their events, in order of time. */
    const texsim_trace_row *rows;
    const texsim_event *events;
    /* How many there are of each. */
    size_t row_count, event_count;
} texsim_trace;

/* Reads the trace table, and warns of jumps that lack a cut. */
TEXSIM_API texsim_trace *texsim_trace_load(const char *path, const texsim_monitor *monitor,
                                           texsim_error *error);
/* Writes the trace table, whole or not at all. */
TEXSIM_API bool texsim_trace_save(const texsim_trace *trace, const char *path, texsim_error *error);
/* Frees a trace. */
TEXSIM_API void texsim_trace_free(texsim_trace *trace);

/* An empty trace, to build in memory. */
TEXSIM_API texsim_trace *texsim_trace_create(texsim_error *error);
/* Appends a row, whose time in seconds is not less than the last one's. */
TEXSIM_API bool texsim_trace_add_row(texsim_trace *trace, double time, texsim_camera camera,
                                     texsim_error *error);
/* Adds an event to the last row. `step` counts only for TEXSIM_EVENT_PRESSURE. */
TEXSIM_API bool texsim_trace_add_event(texsim_trace *trace, texsim_event_kind kind, int step,
                                       texsim_error *error);

/* As the trace table spells it, without the "=N" of pressure. */
TEXSIM_API const char *texsim_event_name(texsim_event_kind kind);

/* What one step of a simulation is given. */
typedef struct texsim_frame {
    /* Seconds, on any clock that never goes back. */
    double time;
    /* The camera in this frame. */
    texsim_camera camera;
    /* The events that apply on this frame, in order, and how many there are. They are borrowed. */
    const texsim_event *events;
    size_t event_count;
} texsim_frame;

/* An iterator over the frames of a trace. */
typedef struct texsim_frames texsim_frames;

/* `fps` is frames per second, or TEXSIM_FPS_TRACE. The trace must outlive the iterator. */
TEXSIM_API texsim_frames *texsim_frames_create(const texsim_trace *trace, double fps,
                                               texsim_error *error);
/* How many frames there are in all. */
TEXSIM_API uint64_t texsim_frames_count(const texsim_frames *frames);
/* Fills in the next frame. Returns false after the last. */
TEXSIM_API bool texsim_frames_next(texsim_frames *frames, texsim_frame *frame);
/* Frees an iterator. */
TEXSIM_API void texsim_frames_free(texsim_frames *frames);

TEXSIM_END
#endif
