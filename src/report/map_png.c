/* map.png: the scene from above, at the place and time of most interest. */
#include "base/geometry.h"
#include "base/number.h"
#include "draw/chart.h"
#include "draw/png.h"
#include "report/game_report.h"
#include "report/writers.h"

#include <stdio.h>
#include <stdlib.h>

#define WIDTH 1600
#define HEIGHT 1200
#define MARGIN_SHARE 0.08
#define MARGIN_METRES 20.0
#define CAMERA_RADIUS 9.0
#define POP_IN_RADIUS 13.0
/* Past this many instances in view, the dots shrink so as not to run together. */
#define ROOMY_INSTANCES 8000.0
#define SMALLEST_DOT_SHARE 0.35
#define SPECK_RADIUS 1.1
/* Up to this many, the dots grow and the boxes are drawn too. */
#define MOST_FOOTPRINTS 300
#define LARGEST_DOT_SHARE 2.0

typedef struct look_style {
    texsim_look look;
    rgba colour;
    chart_key key;
    double radius;
} look_style;

static texsim_box with_point(texsim_box box, texsim_vec3 point)
{
    return box_union(box, (texsim_box){point, point});
}

static texsim_box area_of_interest(const results *r)
{
    const moment *moments = r->timeline->moments.items;
    texsim_box area = {moments[0].camera.position, moments[0].camera.position};
    for (size_t i = 1; i < r->timeline->moments.count; i++)
        area = with_point(area, moments[i].camera.position);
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

typedef struct dot {
    canvas_point at;
    uint32_t instance;
    texsim_look look;
} dot;

typedef ARRAY(dot) dot_list;

static bool gather_dots(const chart *ch, const results *r, uint32_t now, dot_list *dots,
                        texsim_error *error)
{
    for (uint32_t i = 0; i < r->scene->instance_count; i++) {
        texsim_vec3 at = box_centre(&r->scene->instances[i].box);
        bool in_view =
            at.x >= ch->x.low && at.x <= ch->x.high && at.z >= ch->y.low && at.z <= ch->y.high;
        if (!in_view || !look_log_follows(r->looks, i))
            continue;
        dot d = {chart_place(ch, at.x, at.z), i, look_log_at(r->looks, i, now)};
        if (!ARRAY_PUSH(dots, d, error))
            return false;
    }
    return true;
}

static void draw_dot(const chart *ch, canvas_point p, const look_style *style, double radius)
{
    /* The smallest have no shape to see, and whole pixels draw and compress far faster. */
    bool is_speck = radius <= SPECK_RADIUS;
    if (is_speck) {
        p = (canvas_point){floor(p.x + 0.5), floor(p.y + 0.5)};
        radius = 1;
    }
    canvas_rect square = {p.x - radius, p.y - radius, p.x + radius, p.y + radius};
    if (is_speck || style->key == CHART_KEY_AREA)
        canvas_fill(&ch->plot, square, style->colour);
    else
        canvas_disc(&ch->plot, p, radius, style->colour);
}

static void draw_footprint(const chart *ch, const texsim_box *box, rgba colour)
{
    canvas_point a = chart_place(ch, box->min.x, box->max.z);
    canvas_point b = chart_place(ch, box->max.x, box->min.z);
    /* Inset, so that neighbours stay apart. */
    canvas_fill(&ch->plot, (canvas_rect){a.x + 1, a.y + 1, b.x - 1, b.y - 1},
                palette_faded(colour, 0.2));
}

static double dot_share(size_t count)
{
    if (count <= MOST_FOOTPRINTS)
        return LARGEST_DOT_SHARE;
    return fmax(SMALLEST_DOT_SHARE, fmin(1, sqrt(ROOMY_INSTANCES / (double)count)));
}

static const char *look_word(const texsim_summary *summary, texsim_look look)
{
    game_words words = game_words_of(summary);
    return look == TEXSIM_LOOK_LOW    ? words.low
           : look == TEXSIM_LOOK_FULL ? words.full
                                      : texsim_look_name(look);
}

static void draw_dots(chart *ch, const results *r, const dot_list *dots)
{
    /* What matters most is largest and on top, so size and shape tell looks apart too. */
    const look_style styles[] = {
        {TEXSIM_LOOK_INACTIVE, COLOUR_FAINT, CHART_KEY_POINT, 2},
        {TEXSIM_LOOK_LOW, COLOUR_GREY, CHART_KEY_POINT, 2.5},
        {TEXSIM_LOOK_FULL, COLOUR_BLUE, CHART_KEY_POINT, 3},
        {TEXSIM_LOOK_MISSING, COLOUR_VERMILION, CHART_KEY_AREA, 3.5},
        {TEXSIM_LOOK_WAITING, COLOUR_ORANGE, CHART_KEY_POINT, 4.5},
    };
    double share = dot_share(dots->count);
    for (const look_style *style = styles; style < styles + COUNT_OF(styles); style++) {
        for (size_t i = 0; i < dots->count; i++) {
            const dot *d = &dots->items[i];
            if (d->look != style->look)
                continue;
            if (dots->count <= MOST_FOOTPRINTS)
                draw_footprint(ch, &r->scene->instances[d->instance].box, style->colour);
            draw_dot(ch, d->at, style, share * style->radius);
        }
        chart_legend(ch, style->key, style->colour, look_word(r->summary, style->look));
    }
}

static void draw_path(chart *ch, const timeline *t, uint32_t now)
{
    for (size_t i = 1; i < t->moments.count; i++) {
        texsim_vec3 from = t->moments.items[i - 1].camera.position,
                    to = t->moments.items[i].camera.position;
        if (t->moments.items[i].marks & MARK_JUMP)
            chart_dashes(ch, from.x, from.z, to.x, to.z, palette_faded(COLOUR_GREEN, 0.6));
        else
            chart_line(ch, from.x, from.z, to.x, to.z, COLOUR_GREEN);
    }
    texsim_vec3 camera = t->moments.items[now].camera.position;
    chart_point(ch, camera.x, camera.z, CAMERA_RADIUS, COLOUR_PAPER);
    chart_point(ch, camera.x, camera.z, CAMERA_RADIUS - 2, COLOUR_INK);
    chart_legend(ch, CHART_KEY_LINE, COLOUR_GREEN, "path");
    chart_legend(ch, CHART_KEY_POINT, COLOUR_INK, "camera");
}

static void draw_squares(chart *ch, const game_square *squares, texsim_vec3 camera)
{
    for (const game_square *s = squares; s && s->label; s++) {
        double left = floor(camera.x / s->step + 0.5) * s->step - s->side / 2,
               right = left + s->side;
        double south = floor(camera.z / s->step + 0.5) * s->step - s->side / 2,
               north = south + s->side;
        chart_line(ch, left, south, right, south, COLOUR_PURPLE);
        chart_line(ch, right, south, right, north, COLOUR_PURPLE);
        chart_line(ch, right, north, left, north, COLOUR_PURPLE);
        chart_line(ch, left, north, left, south, COLOUR_PURPLE);
        canvas_point corner = chart_place(ch, left, north);
        double end = chart_place(ch, right, north).x;
        if (end - corner.x >= canvas_text_width(s->label))
            canvas_text(&ch->plot,
                        (canvas_point){(corner.x + end) / 2, corner.y - CANVAS_LINE_HEIGHT / 2},
                        CANVAS_CENTRE, COLOUR_MUTED, s->label);
    }
}

static void draw_worst_pop_in(chart *ch, const results *r)
{
    texsim_vec3 at = box_centre(&r->scene->instances[r->summary->worst_pop_in.instance].box);
    canvas_ring(&ch->plot, chart_place(ch, at.x, at.z), POP_IN_RADIUS, 2.5, COLOUR_INK);
    chart_legend(ch, CHART_KEY_RING, COLOUR_INK, "worst pop-in");
}

bool map_png_make(const results *r, buffer *file, texsim_error *error)
{
    canvas c;
    if (!canvas_create(&c, WIDTH, HEIGHT, error))
        return false;
    map_view view = r->view;
    char title[128], sample[48] = "";
    if (r->looks->one_in > 1)
        (void)snprintf(sample, sizeof sample, ", 1 instance in %u", r->looks->one_in);
    (void)snprintf(title, sizeof title, "From above at %s s%s",
                   number_format_rounded(r->timeline->moments.items[view.moment].end, 2).text,
                   sample);

    chart ch = chart_begin_map(&c, c.clip, title, view.area);
    dot_list dots = {0};
    bool ok = gather_dots(&ch, r, view.moment, &dots, error);
    if (r->scene->instance_count)
        draw_dots(&ch, r, &dots);
    draw_squares(&ch, game_report_of(r->summary)->squares,
                 r->timeline->moments.items[view.moment].camera.position);
    draw_path(&ch, r->timeline, view.moment);
    if (r->summary->worst_pop_in.instance != TEXSIM_NONE)
        draw_worst_pop_in(&ch, r);
    ok = ok && image_encode_png(&c.picture, file, error);
    free(dots.items);
    canvas_free(&c);
    return ok;
}
