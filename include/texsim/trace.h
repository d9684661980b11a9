/* A trace: the camera's path and its events, and the frames that sample it. */
#ifndef TEXSIM_TRACE_H
#define TEXSIM_TRACE_H

#include "texsim/error.h"
#include "texsim/geometry.h"
#include "texsim/monitor.h"

TEXSIM_BEGIN

/* Times this close are equal. */
#define TEXSIM_TIME_EPSILON 1e-6

/* As a frame rate: each row of the trace is a frame. */
#define TEXSIM_FPS_TRACE 0.0

#define TEXSIM_MAX_PRESSURE 4

typedef enum texsim_event_kind {
    TEXSIM_EVENT_CUT,
    TEXSIM_EVENT_LOAD_BEGIN,
    TEXSIM_EVENT_LOAD_END,
    TEXSIM_EVENT_MENU_OPEN,
    TEXSIM_EVENT_MENU_CLOSE,
    TEXSIM_EVENT_PRESSURE
} texsim_event_kind;

typedef struct texsim_event {
    texsim_event_kind kind;
    int step;    /* of TEXSIM_EVENT_PRESSURE */
    double time; /* of its row, which may be earlier than the frame it applies on */
} texsim_event;

typedef struct texsim_trace_row {
    double time;
    texsim_camera camera;
    uint32_t first_event, event_count; /* within the trace's events */
} texsim_trace_row;

/* The library allocates a trace and owns all that it points to. */
typedef struct texsim_trace {
    const char *path; /* for messages; NULL if built in memory */
    const texsim_trace_row *rows;
    const texsim_event *events;
    size_t row_count, event_count;
} texsim_trace;

/* Reads the trace table, and warns of jumps that lack a cut. */
TEXSIM_API texsim_trace *texsim_trace_load(const char *path, const texsim_monitor *monitor,
                                           texsim_error *error);
TEXSIM_API bool texsim_trace_save(const texsim_trace *trace, const char *path, texsim_error *error);
TEXSIM_API void texsim_trace_free(texsim_trace *trace);

/* Building in memory. An event joins the last row added. */
TEXSIM_API texsim_trace *texsim_trace_create(texsim_error *error);
TEXSIM_API bool texsim_trace_add_row(texsim_trace *trace, double time, texsim_camera camera,
                                     texsim_error *error);
TEXSIM_API bool texsim_trace_add_event(texsim_trace *trace, texsim_event_kind kind, int step,
                                       texsim_error *error);

/* As the trace table spells it, without the "=N" of pressure. */
TEXSIM_API const char *texsim_event_name(texsim_event_kind kind);

/* What one step of a simulation is given. */
typedef struct texsim_frame {
    double time;
    texsim_camera camera;
    const texsim_event *events; /* those that apply on this frame, in order; borrowed */
    size_t event_count;
} texsim_frame;

/* Walks the frames of a trace, which must outlive it. */
typedef struct texsim_frames texsim_frames;

TEXSIM_API texsim_frames *texsim_frames_create(const texsim_trace *trace, double fps,
                                               texsim_error *error);
TEXSIM_API uint64_t texsim_frames_count(const texsim_frames *frames);
/* False after the last frame. */
TEXSIM_API bool texsim_frames_next(texsim_frames *frames, texsim_frame *frame);
TEXSIM_API void texsim_frames_free(texsim_frames *frames);

TEXSIM_END
#endif
