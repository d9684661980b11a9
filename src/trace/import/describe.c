/* A trace in one line, so that a wrong unit or frame rate shows at a glance. */
#include "base/array.h"
#include "base/bytes.h"
#include "base/number.h"
#include "texsim/import_trace.h"
#include "trace/walk.h"

#include <math.h>

static void append_events(buffer *text, const texsim_trace *trace, texsim_event_kind kind,
                          const char *noun)
{
    size_t count = 0;
    for (size_t i = 0; i < trace->event_count; i++)
        count += trace->events[i].kind == kind;
    if (count) {
        buffer_text(text, ", ");
        buffer_count(text, count, noun);
    }
}

char *texsim_trace_describe(const texsim_trace *trace, texsim_error *error)
{
    double metres = 0;
    double narrowest = INFINITY;
    double widest = 0;
    trace_walk walk = {.trace = trace};
    while (trace_walk_next(&walk)) {
        narrowest = MIN(narrowest, walk.camera.fov_y);
        widest = MAX(widest, walk.camera.fov_y);
        if (trace_walk_glides(&walk))
            metres +=
                texsim_distance(walk.camera.position, trace->rows[walk.passed].camera.position);
    }
    buffer text = {0};
    buffer_count(&text, trace->row_count, "row");
    if (trace->row_count) {
        buffer_printf(&text, " over %s s and %s m",
                      number_format_rounded(walk.time - trace->rows[0].time, 1).text,
                      number_format_rounded(metres, 1).text);
        append_events(&text, trace, TEXSIM_EVENT_CUT, "cut");
        append_events(&text, trace, TEXSIM_EVENT_LOAD_BEGIN, "map load");
        buffer_printf(&text, ", field of view %s", number_format_rounded(narrowest, 1).text);
        if (widest > narrowest)
            buffer_printf(&text, " to %s", number_format_rounded(widest, 1).text);
        buffer_text(&text, " degrees");
    }
    return buffer_take_text(&text, error);
}
