/* Events as the `event` column spells them. */
#include "trace/events.h"

#include "base/array.h"
#include "base/error.h"
#include "base/text.h"
#include "table/csv.h"

#include <string.h>

#define GAPS " \t\r\n"

const char *texsim_event_name(texsim_event_kind kind)
{
    static const char *const names[] = {"cut",       "load_begin", "load_end",
                                        "menu_open", "menu_close", "pressure"};
    return (size_t)kind < COUNT_OF(names) ? names[kind] : "unknown";
}

static const char *skip_gaps(const char *text)
{
    return text + strspn(text, GAPS);
}

/* Moves to the next word. False at the cell's end, or at a remark that follows the events. */
static bool find_word(const char **at)
{
    *at = skip_gaps(*at);
    return **at && **at != '#';
}

static bool ends_word(const char *at)
{
    return !*at || strchr(GAPS, *at);
}

/* Moves past "=N". */
static bool take_step(const char **at, int *step)
{
    const char *sign = skip_gaps(*at);
    if (*sign != '=')
        return false;
    const char *digit = skip_gaps(sign + 1);
    if (*digit < '0' || *digit > '0' + TEXSIM_MAX_PRESSURE)
        return false;
    *step = *digit - '0';
    *at = digit + 1;
    return true;
}

/* Moves past the event, or stays if there is none. */
static bool take_event(const char **at, texsim_event *event)
{
    for (int kind = TEXSIM_EVENT_CUT; kind <= TEXSIM_EVENT_PRESSURE; kind++) {
        *event = (texsim_event){.kind = (texsim_event_kind)kind};
        const char *name = texsim_event_name(event->kind);
        if (!text_starts_with_folded(*at, name))
            continue;
        const char *end = *at + strlen(name);
        if ((kind == TEXSIM_EVENT_PRESSURE && !take_step(&end, &event->step)) || !ends_word(end))
            return false;
        *at = end;
        return true;
    }
    return false;
}

bool trace_add_events(texsim_trace *trace, const char *cell, texsim_error *error)
{
    texsim_event event;
    while (find_word(&cell)) {
        if (!take_event(&cell, &event))
            return FAIL(error, TEXSIM_ERROR_INPUT,
                        "event \"%.*s\" is not known; give cut, load_begin, load_end, menu_open, "
                        "menu_close or pressure=0 to %d, with spaces between them",
                        (int)MIN(strcspn(cell, GAPS), 100), cell, TEXSIM_MAX_PRESSURE);
        if (!texsim_trace_add_event(trace, event.kind, event.step, error))
            return false;
    }
    return true;
}

bool trace_lists_event(const char *cell, texsim_event_kind kind)
{
    texsim_event event;
    while (find_word(&cell) && take_event(&cell, &event))
        if (event.kind == kind)
            return true;
    return false;
}

void trace_write_events(buffer *out, const texsim_trace *trace, const texsim_trace_row *row)
{
    for (uint32_t i = 0; i < row->event_count; i++) {
        const texsim_event *event = &trace->events[row->first_event + i];
        buffer_printf(out, "%s%s", i ? " " : "", texsim_event_name(event->kind));
        if (event->kind == TEXSIM_EVENT_PRESSURE)
            buffer_printf(out, "=%d", event->step);
    }
    csv_empty(out);
}
