/* Folding frames into moments. */
#include "report/timeline.h"

#include "base/sort.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

timeline timeline_over(const texsim_trace *trace)
{
    if (!trace || !trace->row_count)
        return (timeline){.frames_per_moment = 1};
    return (timeline){.start = trace->rows[0].time, .end = trace->rows[trace->row_count - 1].time};
}

void timeline_free(timeline *t)
{
    free(t->moments.items);
    free(t->extents.items);
    rate_window_free(&t->read);
    rate_window_free(&t->decoded);
    rate_window_free(&t->visible_switches);
    arena_free(&t->names);
}

void timeline_set_window(timeline *t, double seconds)
{
    t->read.seconds = t->decoded.seconds = seconds;
}

static size_t series_count(const timeline *t)
{
    return SERIES_POLICY + t->column_count;
}

static uint32_t stretch_of(const timeline *t, double time)
{
    double share = t->end > t->start ? (time - t->start) / (t->end - t->start) : 0;
    return (uint32_t)(fmin(fmax(share, 0), 1) * (TIMELINE_MOMENTS - 1));
}

uint32_t timeline_next_moment(const timeline *t, double time)
{
    if (t->frames_per_moment)
        return (uint32_t)(t->frames / t->frames_per_moment);
    uint32_t count = (uint32_t)t->moments.count;
    bool joins_last =
        count && stretch_of(t, time) <= stretch_of(t, t->moments.items[count - 1].end);
    return joins_last ? count - 1 : count;
}

uint32_t timeline_find(const timeline *t, double time)
{
    uint32_t index = 0;
    while (index + 1 < t->moments.count &&
           t->moments.items[index + 1].start <= time + TEXSIM_TIME_EPSILON)
        index++;
    return index;
}

static int compare_end(const void *item, const void *time)
{
    return ORDER(((const moment *)item)->end, *(const double *)time - TEXSIM_TIME_EPSILON);
}

uint32_t timeline_reaching(const timeline *t, double time)
{
    assert(t->moments.count > 0);
    return (uint32_t)sorted_lower_bound(t->moments.items, t->moments.count - 1, sizeof(moment),
                                        &time, compare_end);
}

extent timeline_extent(const timeline *t, size_t moment_index, size_t series_index)
{
    assert(moment_index < t->moments.count && series_index < series_count(t));
    return t->extents.items[moment_index * series_count(t) + series_index];
}

/* fmin and fmax pass over NAN, which is a policy's empty cell. */
static extent extent_union(extent a, extent b)
{
    return (extent){fmin(a.low, b.low), fmax(a.high, b.high)};
}

extent timeline_range(const timeline *t, size_t series_index)
{
    extent range = {NAN, NAN};
    for (size_t i = 0; i < t->moments.count; i++)
        range = extent_union(range, timeline_extent(t, i, series_index));
    return isnan(range.low) ? (extent){0, 0} : range;
}

static bool name_columns(timeline *t, const texsim_policy *policy, texsim_error *error)
{
    t->column_count = MIN(policy->column_count, TIMELINE_POLICY_COLUMNS);
    for (size_t i = 0; i < t->column_count; i++) {
        t->columns[i] = arena_text(&t->names, policy->columns[i], error);
        if (!t->columns[i])
            return false;
    }
    return true;
}

static unsigned update_marks(timeline *t, const texsim_frame_record *record)
{
    static const unsigned marks_of[] = {
        [TEXSIM_EVENT_CUT] = MARK_CUT | MARK_JUMP,
        [TEXSIM_EVENT_LOAD_BEGIN] = MARK_MAP_LOAD | MARK_JUMP,
        [TEXSIM_EVENT_MENU_OPEN] = MARK_MENU,
        [TEXSIM_EVENT_PRESSURE] = MARK_PRESSURE,
    };
    /* The balancer leaves no event, only a new kA; but a policy may also move kA with the view. */
    bool balanced = record->frame && record->ka != t->ka && record->input.camera.fov_y == t->fov_y;
    unsigned marks = balanced ? MARK_PRESSURE : 0;
    t->ka = record->ka;
    t->fov_y = record->input.camera.fov_y;
    for (size_t i = 0; i < record->input.event_count; i++) {
        texsim_event_kind kind = record->input.events[i].kind;
        marks |= marks_of[kind];
        if (kind == TEXSIM_EVENT_MENU_OPEN || kind == TEXSIM_EVENT_MENU_CLOSE)
            t->in_menu = kind == TEXSIM_EVENT_MENU_OPEN;
    }
    return marks | (record->in_map_load ? MARK_MAP_LOAD : 0) | (t->in_menu ? MARK_MENU : 0);
}

static bool begin_moment(timeline *t, double time, texsim_error *error)
{
    if (!ARRAY_RESERVE(&t->extents, t->extents.count + series_count(t), error))
        return false;
    for (size_t i = 0; i < series_count(t); i++)
        t->extents.items[t->extents.count++] = (extent){NAN, NAN};
    return ARRAY_PUSH(&t->moments, (moment){.start = time}, error);
}

static void widen_extents(timeline *t, const texsim_frame_record *record, double interval)
{
    /* A frame may be longer than the rates' window. */
    double seconds = fmax(interval, t->read.seconds > 0 ? t->read.seconds : 1);
    const double values[SERIES_POLICY] = {
        [SERIES_TOTAL_BYTES] = (double)record->in_use_bytes,
        [SERIES_WANTED_BYTES] = (double)record->wanted_bytes,
        [SERIES_RESIDENT_BYTES] = (double)record->resident_bytes,
        [SERIES_READ_RATE] = (double)t->read.bytes / seconds,
        [SERIES_DECODE_RATE] = (double)t->decoded.bytes / seconds,
        [SERIES_PENDING_LOADS] = record->pending_loads,
        [SERIES_REFUSED_FORMS] = record->refused_forms,
        [SERIES_DRAWN_FULL] = record->drawn_full,
        [SERIES_DRAWN_LOW] = record->drawn_low - t->waiting,
        [SERIES_WAITING] = t->waiting,
        [SERIES_MISSING] = record->missing,
        [SERIES_KA] = record->ka,
        [SERIES_KB] = record->kb,
        [SERIES_MIPS_SHORT] = record->mips_short,
        [SERIES_MIPS_MAGNIFIED] = record->mips_magnified,
        [SERIES_VISIBLE_SWITCHES] = (double)t->visible_switches.bytes,
    };
    extent *extents = t->extents.items + t->extents.count - series_count(t);
    for (size_t i = 0; i < series_count(t); i++) {
        double value = i < SERIES_POLICY ? values[i] : record->columns[i - SERIES_POLICY];
        /* The comparisons are also true against the NAN that an extent starts with. */
        if (isfinite(value) && !(value >= extents[i].low))
            extents[i].low = value;
        if (isfinite(value) && !(value <= extents[i].high))
            extents[i].high = value;
    }
}

bool timeline_add_frame(timeline *t, const texsim_policy *policy, const texsim_frame_record *record,
                        texsim_error *error)
{
    assert(!timeline_is_full(t));
    if (!t->moments.count && !name_columns(t, policy, error))
        return false;
    double time = record->input.time;
    double interval = t->moments.count ? time - t->moments.items[t->moments.count - 1].end : 0;
    uint32_t index = timeline_next_moment(t, time);
    if (index == t->moments.count && !begin_moment(t, time, error))
        return false;
    if (!rate_window_add(&t->read, time, record->read_bytes, error) ||
        !rate_window_add(&t->decoded, time, record->decoded_bytes, error) ||
        !rate_window_add(&t->visible_switches, time, record->visible_switches, error))
        return false;
    widen_extents(t, record, interval);

    moment *now = &t->moments.items[index];
    now->end = time;
    now->marks |= update_marks(t, record);
    now->gate = record->in_map_load ? MARK_MAP_LOAD : t->in_menu ? MARK_MENU : 0;
    now->camera = record->input.camera;
    now->ka = record->ka;
    now->kb = record->kb;
    t->frames++;
    if (t->frames_per_moment) {
        t->start = t->moments.items[0].start;
        t->end = time;
    }
    return true;
}

bool timeline_is_full(const timeline *t)
{
    return t->frames_per_moment && t->frames == t->frames_per_moment * TIMELINE_MOMENTS;
}

void timeline_join_pairs(timeline *t)
{
    assert(timeline_is_full(t));
    size_t width = series_count(t);
    for (size_t i = 0; i < TIMELINE_MOMENTS / 2; i++) {
        moment first = t->moments.items[2 * i], second = t->moments.items[2 * i + 1];
        second.start = first.start;
        second.marks |= first.marks;
        t->moments.items[i] = second;
        for (size_t s = 0; s < width; s++)
            t->extents.items[i * width + s] =
                extent_union(timeline_extent(t, 2 * i, s), timeline_extent(t, 2 * i + 1, s));
    }
    t->moments.count /= 2;
    t->extents.count /= 2;
    t->frames_per_moment *= 2;
}
