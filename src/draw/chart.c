/* Laying out a chart and choosing its ticks. */
#include "draw/chart.h"

#include "base/array.h"
#include "base/geometry.h"
#include "base/number.h"

#include <math.h>
#include <stdio.h>

#define MARGIN_LEFT 110.0
#define MARGIN_RIGHT 44.0
#define MARGIN_TOP (2.9 * CANVAS_LINE_HEIGHT)
#define MARGIN_BOTTOM (2.3 * CANVAS_LINE_HEIGHT)
#define PADDING 12.0
#define LINE_WIDTH 2.0
#define KEY_WIDTH 26.0
#define KEY_RADIUS 6.0
#define PIXELS_PER_X_TICK 110.0
#define PIXELS_PER_Y_TICK 40.0
#define MAX_DECIMALS 9
#define LARGEST_EXACT 0x1p53

/* Tick `i` is at (first + i) * step, or at 2 to that power, in units of `scale`. */
typedef struct ticks {
    double first, step, scale;
    int count;
    bool logarithmic;
    char unit[16];
} ticks;

static void choose_unit(const chart_axis *axis, ticks *t)
{
    static const char *const byte_units[] = {"B", "KiB", "MiB", "GiB", "TiB"};
    bool is_rate = axis->unit == TEXSIM_UNIT_BYTES_PER_SECOND;
    const char *name = "";
    t->scale = 1;
    if (axis->unit == TEXSIM_UNIT_BYTES || is_rate) {
        double largest = fmax(fabs(axis->low), fabs(axis->high));
        size_t power = 0;
        for (; power + 1 < COUNT_OF(byte_units) && largest >= 2048 * t->scale; power++)
            t->scale *= 1024;
        name = byte_units[power];
    } else if (axis->unit == TEXSIM_UNIT_SECONDS) {
        name = "s";
    } else if (axis->unit == TEXSIM_UNIT_METRES_PER_SECOND) {
        name = "m/s";
    }
    (void)snprintf(t->unit, sizeof t->unit, "%s%s", name, is_rate ? "/s" : "");
}

/* The smallest of 1, 2 or 5 times a power of ten that is at least `least`. */
static double round_step(double least)
{
    double power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

/* Gives the axis a length, so that every value has a place on it. */
static void open_up(chart_axis *axis)
{
    if (!(isfinite(axis->high - axis->low) && axis->low <= axis->high))
        axis->low = axis->high = 0;
    double size = fabs(axis->low);
    if (axis->high - axis->low <= fmax(size * 1e-12, 1e-9))
        axis->high = axis->low + fmax(1, size * 1e-3);
}

static double tick_value(const ticks *t, int i)
{
    double value = (t->first + i) * t->step;
    return t->logarithmic ? exp2(value) : value;
}

static ticks choose_powers(chart_axis *axis, double most)
{
    ticks t = {.logarithmic = true};
    choose_unit(axis, &t);
    double low = log2(axis->low / t.scale), high = log2(axis->high / t.scale);
    t.step = fmax(ceil((high - low) / fmax(most, 1)), 1);
    t.first = floor(low / t.step);
    t.count = (int)fmax(ceil(high / t.step) - t.first, 1) + 1;
    axis->low = tick_value(&t, 0) * t.scale;
    axis->high = tick_value(&t, t.count - 1) * t.scale;
    return t;
}

/* Also moves the ends of the axis to where they are drawn. */
static ticks choose_ticks(chart_axis *axis, double most)
{
    axis->logarithmic &= axis->low > 0 && axis->low <= axis->high && isfinite(axis->high);
    if (axis->logarithmic)
        return choose_powers(axis, most);
    ticks t = {.logarithmic = false};
    open_up(axis);
    choose_unit(axis, &t);
    double low = axis->low / t.scale, high = axis->high / t.scale;
    t.step = round_step((high - low) / fmax(most, 1));
    if (axis->unit == TEXSIM_UNIT_COUNT && high - low >= 1)
        t.step = fmax(t.step, 1);
    t.first = axis->exact ? ceil(low / t.step) : floor(low / t.step);
    double last = axis->exact ? floor(high / t.step) : ceil(high / t.step);
    t.count = (int)(last - t.first) + 1;
    if (!axis->exact) {
        axis->low = t.first * t.step * t.scale;
        axis->high = last * t.step * t.scale;
    }
    return t;
}

static number_text tick_label(const ticks *t, double value)
{
    if (t->step < 1 || (t->logarithmic && value < 1) || fabs(value) > LARGEST_EXACT)
        return number_format_rounded(value, MAX_DECIMALS);
    number_text label;
    (void)snprintf(label.text, sizeof label.text, "%s%s", value < 0 ? "-" : "",
                   number_format_count((uint64_t)round(fabs(value))).text);
    return label;
}

static void draw_axis_title(const chart *ch, canvas_point at, canvas_align align, const char *title,
                            const char *unit)
{
    char text[160];
    if (title && *unit)
        (void)snprintf(text, sizeof text, "%s (%s)", title, unit);
    else
        (void)snprintf(text, sizeof text, "%s", title ? title : unit);
    canvas_text(&ch->page, at, align, COLOUR_MUTED, text);
}

static void draw_x_axis(const chart *ch, const ticks *t)
{
    canvas_rect area = ch->plot.clip;
    for (int i = 0; i < t->count; i++) {
        double value = tick_value(t, i);
        double x = round(chart_place(ch, value * t->scale, 0).x);
        canvas_fill(&ch->page, (canvas_rect){x, area.top, x + 1, area.bottom}, COLOUR_GRID);
        canvas_text(&ch->page, (canvas_point){x, area.bottom + 0.7 * CANVAS_LINE_HEIGHT},
                    CANVAS_CENTRE, COLOUR_MUTED, tick_label(t, value).text);
    }
    canvas_point under = {(area.left + area.right) / 2, area.bottom + 1.7 * CANVAS_LINE_HEIGHT};
    draw_axis_title(ch, under, CANVAS_CENTRE, ch->x.title, t->unit);
}

static void draw_y_axis(const chart *ch, const ticks *t)
{
    canvas_rect area = ch->plot.clip;
    for (int i = 0; i < t->count; i++) {
        double value = tick_value(t, i);
        double y = round(chart_place(ch, 0, value * t->scale).y);
        canvas_fill(&ch->page, (canvas_rect){area.left, y, area.right, y + 1}, COLOUR_GRID);
        canvas_text(&ch->page, (canvas_point){area.left - PADDING, y}, CANVAS_RIGHT, COLOUR_MUTED,
                    tick_label(t, value).text);
    }
    canvas_point above = {ch->page.clip.left + 2 * PADDING, area.top - 0.95 * CANVAS_LINE_HEIGHT};
    draw_axis_title(ch, above, CANVAS_LEFT, ch->y.title, t->unit);
}

canvas_rect chart_plot_area(canvas_rect frame)
{
    return (canvas_rect){round(frame.left + MARGIN_LEFT), round(frame.top + MARGIN_TOP),
                         round(frame.right - MARGIN_RIGHT), round(frame.bottom - MARGIN_BOTTOM)};
}

chart chart_heading(const canvas *c, canvas_rect frame, const char *title)
{
    canvas_point at = {frame.left + 2 * PADDING, frame.top + 0.85 * CANVAS_LINE_HEIGHT};
    chart ch = {.page = canvas_within(c, frame), .plot = canvas_within(c, chart_plot_area(frame))};
    canvas_text(&ch.page, at, CANVAS_LEFT, COLOUR_INK, title);
    ch.next_key = (canvas_point){at.x + canvas_text_width(title) + 3 * PADDING, at.y};
    return ch;
}

chart chart_begin(const canvas *c, canvas_rect frame, const char *title, chart_axis x, chart_axis y)
{
    canvas_rect area = chart_plot_area(frame);
    ticks x_ticks = choose_ticks(&x, (area.right - area.left) / PIXELS_PER_X_TICK);
    ticks y_ticks = choose_ticks(&y, (area.bottom - area.top) / PIXELS_PER_Y_TICK);
    chart ch = chart_heading(c, frame, title);
    ch.x = x;
    ch.y = y;
    draw_x_axis(&ch, &x_ticks);
    draw_y_axis(&ch, &y_ticks);
    canvas_fill(&ch.page, (canvas_rect){area.left, area.bottom, area.right, area.bottom + 1},
                COLOUR_GREY);
    canvas_fill(&ch.page, (canvas_rect){area.left, area.top, area.left + 1, area.bottom},
                COLOUR_GREY);
    return ch;
}

chart chart_begin_map(const canvas *c, canvas_rect frame, const char *title, texsim_box area)
{
    canvas_rect plot = chart_plot_area(frame);
    double width = plot.right - plot.left, height = plot.bottom - plot.top;
    double metres_per_pixel =
        fmax((area.max.x - area.min.x) / width, (area.max.z - area.min.z) / height);
    texsim_vec3 centre = box_centre(&area);
    double reach_x = metres_per_pixel * width / 2, reach_z = metres_per_pixel * height / 2;
    chart_axis x = {"x (m)", TEXSIM_UNIT_RATIO, centre.x - reach_x, centre.x + reach_x,
                    .exact = true};
    chart_axis z = {"z (m)", TEXSIM_UNIT_RATIO, centre.z - reach_z, centre.z + reach_z,
                    .exact = true};
    return chart_begin(c, frame, title, x, z);
}

static double share_of(const chart_axis *axis, double value)
{
    double share = axis->logarithmic ? log2(value / axis->low) / log2(axis->high / axis->low)
                                     : (value - axis->low) / (axis->high - axis->low);
    return axis->reversed ? 1 - share : share;
}

canvas_point chart_place(const chart *ch, double x, double y)
{
    canvas_rect area = ch->plot.clip;
    return (canvas_point){area.left + share_of(&ch->x, x) * (area.right - area.left),
                          area.bottom - share_of(&ch->y, y) * (area.bottom - area.top)};
}

/* The plot with enough of the margin that a line along an axis keeps its width. */
static canvas plot_with_edges(const chart *ch)
{
    canvas_rect area = ch->plot.clip;
    double edge = LINE_WIDTH / 2;
    return canvas_within(&ch->page, (canvas_rect){area.left - edge, area.top - edge,
                                                  area.right + edge, area.bottom + edge});
}

void chart_line(const chart *ch, double x0, double y0, double x1, double y1, rgba colour)
{
    canvas c = plot_with_edges(ch);
    canvas_line(&c, chart_place(ch, x0, y0), chart_place(ch, x1, y1), LINE_WIDTH, colour);
}

void chart_dashes(const chart *ch, double x0, double y0, double x1, double y1, rgba colour)
{
    canvas c = plot_with_edges(ch);
    canvas_dashes(&c, chart_place(ch, x0, y0), chart_place(ch, x1, y1), LINE_WIDTH, colour);
}

void chart_point(const chart *ch, double x, double y, double radius, rgba colour)
{
    canvas_rect area = plot_with_edges(ch).clip;
    canvas_point at = chart_place(ch, x, y);
    if (at.x >= area.left && at.x <= area.right && at.y >= area.top && at.y <= area.bottom)
        canvas_disc(&ch->page, at, radius, colour);
}

static bool overlap(canvas_rect a, canvas_rect b)
{
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

void chart_label(chart *ch, double x, double y, rgba colour, const char *text)
{
    canvas_point at = chart_place(ch, x, y);
    double width = canvas_text_width(text);
    at.x += at.x + PADDING + width <= ch->plot.clip.right ? PADDING : -PADDING - width;
    at.y += at.y - CANVAS_LINE_HEIGHT >= ch->plot.clip.top ? -PADDING : PADDING;
    canvas_rect taken = {at.x, at.y - PADDING, at.x + width + PADDING, at.y + PADDING};
    for (size_t i = 0; i < ch->label_count; i++)
        if (i + 1 == MOST_LABELS || overlap(ch->labels[i], taken))
            return;
    ch->labels[ch->label_count++] = taken;
    canvas_text(&ch->page, at, CANVAS_LEFT, colour, text);
}

void chart_band(const chart *ch, double x0, double x1, rgba colour)
{
    double a = chart_place(ch, x0, 0).x, b = chart_place(ch, x1, 0).x;
    canvas_rect band = {MIN(a, b), ch->plot.clip.top, MAX(a, b), ch->plot.clip.bottom};
    band.right = MAX(band.right, band.left + LINE_WIDTH);
    canvas_fill(&ch->plot, band, colour);
}

static void draw_key(const canvas *c, canvas_point at, chart_key key, rgba colour)
{
    canvas_point end = {at.x + KEY_WIDTH, at.y}, middle = {at.x + KEY_WIDTH / 2, at.y};
    switch (key) {
    case CHART_KEY_LINE:
        canvas_line(c, at, end, 1.5 * LINE_WIDTH, colour);
        break;
    case CHART_KEY_DASHES:
        canvas_dashes(c, at, end, LINE_WIDTH, colour);
        break;
    case CHART_KEY_POINT:
        canvas_disc(c, middle, KEY_RADIUS, colour);
        break;
    case CHART_KEY_RING:
        canvas_ring(c, middle, KEY_RADIUS + 1, LINE_WIDTH, colour);
        break;
    case CHART_KEY_AREA:
        canvas_fill(c, (canvas_rect){at.x, at.y - KEY_RADIUS, end.x, at.y + KEY_RADIUS}, colour);
        break;
    }
}

void chart_legend(chart *ch, chart_key key, rgba colour, const char *text)
{
    canvas_rect frame = ch->page.clip;
    double indent = KEY_WIDTH + PADDING / 2, width = indent + canvas_text_width(text);
    /* The second line starts clear of the Y axis's title. */
    if (ch->next_key.x + width > frame.right - PADDING)
        ch->next_key = (canvas_point){frame.left + (frame.right - frame.left) / 3,
                                      ch->next_key.y + CANVAS_LINE_HEIGHT};
    draw_key(&ch->page, ch->next_key, key, colour);
    canvas_text(&ch->page, (canvas_point){ch->next_key.x + indent, ch->next_key.y}, CANVAS_LEFT,
                COLOUR_MUTED, text);
    ch->next_key.x += width + 2 * PADDING;
}
