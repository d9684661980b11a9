/* Drawing a heat map, its scale and its numbered places. */
#include "commands/survey/heat_map.h"

#include "base/array.h"
#include "base/geometry.h"
#include "draw/chart.h"
#include "draw/png.h"
#include "report/quantity.h"
#include "report/rank.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

#define WIDTH 1600
#define LEAST_HEIGHT 700.0
#define MOST_HEIGHT 1400.0
#define SIDE_WIDTH 290.0 /* of the column that has the scale */
#define BAR_WIDTH 28.0
#define MOST_BAR_HEIGHT 520.0
#define MARGIN_SHARE 0.04
#define SMALLEST_SPOT 4.0 /* pixels */
#define BADGE_RADIUS 14.0
#define BADGE_OFFSET 30.0
#define RING_RADIUS 7.0
#define MOST_TICKS 8

/* Colours */

typedef struct ramp {
    size_t count;
    rgba stops[6];
} ramp;

/* Each grows darker all the way, so it also reads in grey and with any colour blindness. */
static const ramp plain_ramp = {6,
                                {{244, 228, 150, 255},
                                 {170, 218, 160, 255},
                                 {70, 180, 175, 255},
                                 {30, 125, 185, 255},
                                 {50, 60, 150, 255},
                                 {40, 10, 70, 255}}};
static const ramp cool_ramp = {
    4, {{226, 232, 238, 255}, {150, 200, 232, 255}, {50, 140, 200, 255}, {10, 70, 130, 255}}};
static const ramp warm_ramp = {
    4, {{226, 232, 238, 255}, {245, 190, 100, 255}, {213, 94, 0, 255}, {120, 20, 10, 255}}};
static const ramp over_ramp = {3, {{245, 170, 40, 255}, {213, 84, 0, 255}, {130, 15, 10, 255}}};

static uint8_t channel_between(uint8_t a, uint8_t b, double share)
{
    return (uint8_t)lround(a + (b - a) * share);
}

static rgba ramp_colour(const ramp *r, double share)
{
    double along = clamp_between(share, 0, 1) * (double)(r->count - 1);
    size_t stop = MIN((size_t)along, r->count - 2);
    rgba a = r->stops[stop], b = r->stops[stop + 1];
    along -= (double)stop;
    return (rgba){channel_between(a.r, b.r, along), channel_between(a.g, b.g, along),
                  channel_between(a.b, b.b, along), 255};
}

/* In bytes. `high` is above `low`. */
typedef struct colour_scale {
    double low, high;
    double budget; /* NAN if there is none */
    bool is_difference;
} colour_scale;

static rgba colour_of(const colour_scale *scale, double value)
{
    if (scale->is_difference)
        return ramp_colour(value < 0 ? &cool_ramp : &warm_ramp,
                           fabs(value) / MAX(scale->high, -scale->low));
    if (isnan(scale->budget))
        return ramp_colour(&plain_ramp, value / scale->high);
    if (value > scale->budget)
        return ramp_colour(&over_ramp, (value - scale->budget) / (scale->high - scale->budget));
    return ramp_colour(&cool_ramp, value / clamp_between(scale->budget, 1, scale->high));
}

static double value_at(const heat_map *map, size_t place)
{
    return (double)map->survey->bytes[place] - (map->base ? (double)map->base->bytes[place] : 0);
}

static colour_scale scale_of(const heat_map *map)
{
    bool has_budget = !map->base && map->budget != TEXSIM_NO_BUDGET;
    colour_scale scale = {.budget = has_budget ? (double)map->budget : NAN,
                          .is_difference = map->base != NULL};
    for (uint32_t place = 0; place < map->survey->places.count; place++) {
        /* Not fmin and fmax, on which GCC 12 for Arm crashes as it vectorises this loop. */
        double value = value_at(map, place);
        scale.low = MIN(scale.low, value);
        scale.high = MAX(scale.high, value);
    }
    /* A budget far above every place would leave the whole map pale. */
    if (scale.budget <= 2 * scale.high)
        scale.high = fmax(scale.high, scale.budget);
    scale.high = fmax(scale.high, scale.low + 1);
    return scale;
}

/* The map */

static texsim_box area_of(const heat_map *map)
{
    texsim_box area = places_bounds(&map->survey->places);
    double margin = MARGIN_SHARE * fmax(area.max.x - area.min.x, area.max.z - area.min.z);
    texsim_vec3 corner = {margin, 0, margin};
    return (texsim_box){vec3_subtract(area.min, corner), vec3_add(area.max, corner)};
}

static canvas_rect map_frame(canvas_rect whole)
{
    whole.right -= SIDE_WIDTH;
    return whole;
}

static double size_at(const void *map, size_t place)
{
    return fabs(value_at(map, place));
}

/* On whole pixels, so that neighbours meet without a seam. */
static canvas_rect spot_of(const chart *ch, texsim_vec3 at, double cell)
{
    canvas_point middle = chart_place(ch, at.x, at.z);
    double half = fmax(chart_place(ch, at.x + cell / 2, at.z).x - middle.x, SMALLEST_SPOT / 2);
    return (canvas_rect){round(middle.x - half), round(middle.y - half), round(middle.x + half),
                         round(middle.y + half)};
}

/* The largest values are drawn last, so no smaller one hides them. */
static bool draw_places(const heat_map *map, const chart *ch, const colour_scale *scale,
                        texsim_error *error)
{
    const place_list *places = &map->survey->places;
    ranked *order = rank_by(size_at, map, places->count, error);
    for (size_t i = places->count; order && i-- > 0;) {
        uint32_t place = (uint32_t)order[i].index;
        canvas_fill(&ch->plot, spot_of(ch, places_position(places, place), places->cell),
                    colour_of(scale, value_at(map, place)));
    }
    bool ok = order != NULL;
    free(order);
    return ok;
}

static void draw_badge(const canvas *c, canvas_point at, size_t number)
{
    canvas_disc(c, at, BADGE_RADIUS + 2, COLOUR_PAPER);
    canvas_disc(c, at, BADGE_RADIUS, COLOUR_INK);
    canvas_text(c, (canvas_point){at.x + 1, at.y}, CANVAS_CENTRE, COLOUR_PAPER, AS_COUNT(number));
}

/* The badge stands aside, so that the place keeps its colour. */
static void draw_mark(const chart *ch, texsim_vec3 position, size_t number)
{
    canvas_rect plot = ch->plot.clip;
    canvas_point at = chart_place(ch, position.x, position.z);
    double room = BADGE_OFFSET + BADGE_RADIUS;
    canvas_point step = {at.x + room < plot.right ? 1 : -1, at.y - room > plot.top ? -1 : 1};
    canvas_point badge = {at.x + step.x * BADGE_OFFSET, at.y + step.y * BADGE_OFFSET};
    canvas_point rim = {at.x + step.x * RING_RADIUS, at.y + step.y * RING_RADIUS};
    canvas_line(&ch->page, rim, badge, 5, COLOUR_PAPER);
    canvas_ring(&ch->page, at, RING_RADIUS + 2, 6, COLOUR_PAPER);
    canvas_line(&ch->page, rim, badge, 2, COLOUR_INK);
    canvas_ring(&ch->page, at, RING_RADIUS + 2, 2.5, COLOUR_INK);
    draw_badge(&ch->page, badge, number);
}

/* The column at the side */

static number_text label_of(const colour_scale *scale, double value)
{
    number_text label;
    const char *sign = value < 0 ? "-" : value > 0 && scale->is_difference ? "+" : "";
    (void)snprintf(label.text, sizeof label.text, "%s%.30s", sign,
                   value == 0 ? "0" : AS_BYTES(fabs(value)));
    return label;
}

static double height_on(canvas_rect bar, const colour_scale *scale, double value)
{
    double share = (value - scale->low) / (scale->high - scale->low);
    return round(bar.bottom - fmin(share, 1) * (bar.bottom - bar.top));
}

static void draw_tick(const canvas *c, canvas_rect bar, double y, rgba colour, const char *text)
{
    canvas_fill(c, (canvas_rect){bar.right, y - 1, bar.right + 6, y + 1}, colour);
    canvas_text(c, (canvas_point){bar.right + 12, y}, CANVAS_LEFT, colour, text);
}

static void draw_scale(const canvas *c, canvas_rect bar, const colour_scale *scale)
{
    double span = scale->high - scale->low, height = bar.bottom - bar.top;
    for (int row = 0; row < (int)height; row++)
        canvas_fill(c, (canvas_rect){bar.left, bar.top + row, bar.right, bar.top + row + 1},
                    colour_of(scale, scale->high - span * (row + 0.5) / height));

    double budget_y = isnan(scale->budget) ? -INFINITY : height_on(bar, scale, scale->budget);
    double most_ticks = clamp_between(height / (1.5 * CANVAS_LINE_HEIGHT), 1, MOST_TICKS);
    double step = fmax(1, exp2(ceil(log2(span / most_ticks))));
    for (int tick = (int)ceil(scale->low / step); tick * step <= scale->high; tick++) {
        double y = height_on(bar, scale, tick * step);
        if (fabs(y - budget_y) >= CANVAS_LINE_HEIGHT)
            draw_tick(c, bar, y, COLOUR_MUTED, label_of(scale, tick * step).text);
    }
    if (isnan(scale->budget))
        return;
    char text[64];
    (void)snprintf(text, sizeof text, "budget %s", AS_BYTES(scale->budget));
    if (scale->budget > scale->high) {
        canvas_point above = {bar.left, bar.top - 1.9 * CANVAS_LINE_HEIGHT};
        canvas_text(c, above, CANVAS_LEFT, COLOUR_INK, text);
        above.y += CANVAS_LINE_HEIGHT;
        canvas_text(c, above, CANVAS_LEFT, COLOUR_MUTED, "(above the scale)");
        return;
    }
    canvas_fill(c, (canvas_rect){bar.left - 4, budget_y - 1, bar.right, budget_y + 1}, COLOUR_INK);
    draw_tick(c, bar, budget_y, COLOUR_INK, text);
}

static double entry_height(const heat_map *map)
{
    return (map->mark_names ? 2.2 : 1.45) * CANVAS_LINE_HEIGHT;
}

static void list_marks(const heat_map *map, const canvas *c, canvas_point at,
                       const colour_scale *scale)
{
    for (size_t i = 0; i < map->mark_count; i++) {
        canvas_point text = {at.x + BAR_WIDTH + 12, at.y};
        draw_badge(c, (canvas_point){at.x + BAR_WIDTH / 2, at.y}, i + 1);
        canvas_text(c, text, CANVAS_LEFT, COLOUR_INK,
                    label_of(scale, value_at(map, map->marks[i])).text);
        text.y += 0.9 * CANVAS_LINE_HEIGHT;
        if (map->mark_names && map->mark_names[i])
            canvas_text(c, text, CANVAS_LEFT, COLOUR_MUTED, map->mark_names[i]);
        at.y += entry_height(map);
    }
}

static void draw_side(const heat_map *map, const canvas *c, canvas_rect plot,
                      const colour_scale *scale)
{
    double left = c->clip.right - SIDE_WIDTH, gap = 2 * CANVAS_LINE_HEIGHT;
    double room = plot.bottom - plot.top - gap - (double)map->mark_count * entry_height(map);
    canvas_rect bar = {left, plot.top, left + BAR_WIDTH,
                       plot.top + round(clamp_between(room, gap, MOST_BAR_HEIGHT))};
    draw_scale(c, bar, scale);
    list_marks(map, c, (canvas_point){left, bar.bottom + gap}, scale);
}

bool heat_map_draw(const heat_map *map, const canvas *c, texsim_error *error)
{
    assert(!map->base || map->base->places.count == map->survey->places.count);
    colour_scale scale = scale_of(map);
    chart ch = chart_begin_map(c, map_frame(c->clip), map->title, area_of(map));
    if (!draw_places(map, &ch, &scale, error))
        return false;
    for (size_t i = map->mark_count; i-- > 0;)
        draw_mark(&ch, places_position(&map->survey->places, map->marks[i]), i + 1);
    draw_side(map, c, ch.plot.clip, &scale);
    return true;
}

bool heat_map_png(const heat_map *map, buffer *png, texsim_error *error)
{
    texsim_box area = area_of(map);
    canvas_rect plot = chart_plot_area(map_frame((canvas_rect){0, 0, WIDTH, 0}));
    double margins = plot.top - plot.bottom;
    double tall = (plot.right - plot.left) * (area.max.z - area.min.z) / (area.max.x - area.min.x);
    canvas c;
    if (!canvas_create(&c, WIDTH,
                       (uint32_t)clamp_between(tall + margins, LEAST_HEIGHT, MOST_HEIGHT), error))
        return false;
    bool ok = heat_map_draw(map, &c, error) && image_encode_png(&c.picture, png, error);
    canvas_free(&c);
    return ok;
}
