/* Choosing the place and time of most interest. */
#include "report/map_view.h"

#include "base/geometry.h"

#define MARGIN_SHARE 0.08
#define MARGIN_METRES 20.0

static texsim_box with_point(texsim_box box, texsim_vec3 point)
{
    return box_union(box, (texsim_box){point, point});
}

static texsim_box area_of_interest(const results *r)
{
    const moment *moments = r->timeline->moments.items;
    texsim_box area = {moments[0].camera, moments[0].camera};
    for (size_t i = 1; i < r->timeline->moments.count; i++)
        area = with_point(area, moments[i].camera);
    for (uint32_t i = 0; i < r->scene->instance_count; i++)
        if (look_log_ever(r->looks, i) & LOOKS_AT_LEVEL_0)
            area = with_point(area, box_centre(&r->scene->instances[i].box));
    double side = fmax(area.max.x - area.min.x, area.max.z - area.min.z);
    double margin = MARGIN_METRES + MARGIN_SHARE * side;
    texsim_vec3 corner = {margin, 0, margin};
    return (texsim_box){vec3_subtract(area.min, corner), vec3_add(area.max, corner)};
}

static uint32_t moment_of_peak(const timeline *t, series counter)
{
    uint32_t best = 0;
    for (uint32_t i = 1; i < t->moments.count; i++)
        if (timeline_extent(t, i, counter).high >= timeline_extent(t, best, counter).high)
            best = i;
    return best;
}

static uint32_t moment_of_interest(const results *r)
{
    const texsim_pop_in *worst = &r->summary->worst_pop_in;
    if (worst->instance == TEXSIM_NONE)
        return moment_of_peak(r->timeline, SERIES_DRAWN_FULL);
    uint32_t first = timeline_find(r->timeline, worst->time);
    return (first + timeline_find(r->timeline, worst->time + worst->seconds)) / 2;
}

map_view map_view_of(const results *r)
{
    return (map_view){area_of_interest(r), moment_of_interest(r)};
}
