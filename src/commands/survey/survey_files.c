/* A survey's tables, trace and pictures. */
#include "commands/survey/verdict.h"

#include "base/error.h"
#include "base/limits.h"
#include "commands/survey/heat_map.h"
#include "report/quantity.h"
#include "scene/landmarks.h"
#include "scene/point_cells.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Time for the ramp, and for a slow device to load what a place needs. */
#define STAY_SECONDS 24.0
#define LONGEST_LINGER_SECONDS 600.0

/* Writes the buffer as a file, and frees it. */
static bool put_buffer(output_set *set, const char *name, buffer *content, texsim_error *error)
{
    bool ok =
        buffer_check(content, error) && output_set_put(set, name, buffer_span(content), error);
    buffer_free(content);
    return ok;
}

static bool write_places(const verdict *v, output_set *set, texsim_error *error)
{
    output_file *file = output_set_open(set, "places.csv", error);
    buffer out = {0};
    csv_header(&out, v->other ? "x,y,z,bytes,bound_bytes,other_bytes" : "x,y,z,bytes,bound_bytes");
    bool ok = file != NULL;
    for (uint32_t i = 0; ok && i < v->totals.place_count; i++) {
        texsim_place p = verdict_place(v, i);
        point_write(&out, p.position);
        csv_count(&out, p.bytes);
        csv_count(&out, p.bound_bytes);
        if (v->other)
            csv_count(&out, p.other_bytes);
        csv_end_row(&out);
        ok = csv_spill(&out, file, error);
    }
    ok = ok && csv_flush(&out, file, error);
    buffer_free(&out);
    return ok;
}

static void add_asset_rows(buffer *out, const verdict *v, const spot_list *spots, const char *list)
{
    for (size_t i = 0; i < spots->count; i++) {
        const spot *at = &spots->items[i];
        for (size_t j = 0; j < at->assets.count; j++) {
            const asset_row *row = &at->assets.items[j];
            csv_text(out, list);
            csv_count(out, i + 1);
            point_write(out, verdict_place(v, at->place).position);
            csv_text(out, row->name);
            csv_text(out, row->mod);
            csv_count(out, row->bytes);
            if (v->other)
                csv_count(out, row->other_bytes);
            csv_end_row(out);
        }
    }
}

static bool write_assets(const verdict *v, output_set *set, texsim_error *error)
{
    buffer out = {0};
    csv_header(&out, v->other ? "list,place,x,y,z,asset,mod,bytes,other_bytes"
                              : "list,place,x,y,z,asset,mod,bytes");
    add_asset_rows(&out, v, &v->worst, "worst");
    add_asset_rows(&out, v, &v->differences, "difference");
    return put_buffer(set, "worst_assets.csv", &out, error);
}

/* worst.csv
 *
 * A cut straight from one place to the next would bring along what lingers, and what hysteresis
 * keeps active or full. So between them the camera waits high above, out of every instance's
 * reach, and the replay has exactly the survey's bytes at each place, and at its peak. */

static double arrival_time(const verdict *v, size_t index)
{
    double wait = ceil(fmin(v->own->basis->options.linger, LONGEST_LINGER_SECONDS)) + 1;
    return (double)index * (STAY_SECONDS + wait);
}

double verdict_visit_time(const verdict *v, size_t index)
{
    return arrival_time(v, index) + STAY_SECONDS - 1;
}

static void add_trace_row(buffer *out, const verdict *v, double time, texsim_vec3 at, bool is_cut)
{
    double fov = v->own->basis->options.fov;
    csv_number(out, time);
    point_write(out, at);
    csv_number(out, fov != 0 ? fov : TEXSIM_REFERENCE_FOV);
    csv_text(out, is_cut ? texsim_event_name(TEXSIM_EVENT_CUT) : NULL);
    csv_end_row(out);
}

static bool write_trace(const verdict *v, output_set *set, texsim_error *error)
{
    double above =
        fmin(ceil(v->own->scene->bounds.max.y + v->own->longest_reach) + 1, LIMIT_METRES);
    buffer out = {0};
    csv_header(&out, "time,x,y,z,fov_y,event");
    for (size_t i = 0; i < v->worst.count; i++) {
        texsim_vec3 at = verdict_place(v, v->worst.items[i].place).position;
        add_trace_row(&out, v, arrival_time(v, i), at, i > 0);
        bool goes_on = i + 1 < v->worst.count;
        at.y = goes_on ? above : at.y;
        add_trace_row(&out, v, arrival_time(v, i) + STAY_SECONDS, at, goes_on);
    }
    return put_buffer(set, "worst.csv", &out, error);
}

/* Pictures */

static bool is_incomplete(const survey *s)
{
    return s && texsim_incomplete_lowers_memory(&s->scene->incomplete);
}

static bool write_map(const verdict *v, const survey *base, output_set *set, const char *name,
                      texsim_error *error)
{
    const spot_list *spots = base ? &v->differences : &v->worst;
    uint32_t marks[COUNT_OF(spots->items)];
    const char *names[COUNT_OF(spots->items)];
    for (size_t i = 0; i < spots->count; i++) {
        marks[i] = spots->items[i].place;
        names[i] = scene_landmark_near(v->own->scene, verdict_place(v, marks[i]).position);
    }
    const char *caveat = base ? " (incomplete)" : " (at least: the scene is incomplete)";
    char title[160];
    (void)snprintf(title, sizeof title, "Texture memory %s, in cubes of %s m%s",
                   base ? "minus that of the other scene" : "at every place",
                   AS_TERM(v->own->places.cell),
                   is_incomplete(v->own) || is_incomplete(base) ? caveat : "");
    heat_map map = {
        v->own, base, title, v->budget, marks, .mark_count = spots->count, .mark_names = names};
    buffer png = {0};
    bool ok = heat_map_png(&map, &png, error) && put_buffer(set, name, &png, error);
    buffer_free(&png);
    return ok;
}

bool texsim_survey_save(const texsim_survey *result, const char *directory, const char *command,
                        texsim_error *error)
{
    const verdict *v = verdict_of(result, error);
    if (!v)
        return false;
    if (!directory)
        return FAIL(error, TEXSIM_ERROR_USAGE, "give a folder to save the survey in");
    char *json = texsim_survey_json(result, command, error);
    output_set *set = json ? output_set_create(directory, error) : NULL;
    bool ok = set && write_places(v, set, error) && write_assets(v, set, error) &&
              write_trace(v, set, error) && write_map(v, NULL, set, "survey.png", error) &&
              (v->other ? write_map(v, v->other, set, "difference.png", error)
                        : output_set_drop(set, "difference.png", error)) &&
              output_set_put(set, "survey.json", span_of_text(json), error) &&
              output_set_commit(set, error);
    output_set_free(set);
    free(json);
    return ok;
}
