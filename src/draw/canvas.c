/* Shapes, by the share of each pixel that they cover, and text. */
#include "draw/canvas.h"

#include "base/array.h"
#include "draw/font.h"
#include "draw/png.h"

#include <math.h>

#define DASH_LENGTH 9.0
#define DASH_PERIOD 16.0

/* Whole pixels, from the first up to but not including the end. */
typedef struct pixel_range {
    uint32_t first, end;
} pixel_range;

bool canvas_create(canvas *c, uint32_t width, uint32_t height, texsim_error *error)
{
    if (!image_create(&c->picture, width, height, error))
        return false;
    for (size_t i = 0; i < (size_t)width * height; i++)
        c->picture.pixels[i] = COLOUR_PAPER;
    c->clip = (canvas_rect){0, 0, width, height};
    return true;
}

void canvas_free(canvas *c)
{
    image_free(&c->picture);
}

bool canvas_put(const canvas *c, output_set *set, const char *name, texsim_error *error)
{
    buffer png = {0};
    bool ok = image_encode_png(&c->picture, &png, error) &&
              output_set_put(set, name, buffer_span(&png), error);
    buffer_free(&png);
    return ok;
}

canvas canvas_within(const canvas *c, canvas_rect clip)
{
    return (canvas){c->picture,
                    {fmax(clip.left, c->clip.left), fmax(clip.top, c->clip.top),
                     fmin(clip.right, c->clip.right), fmin(clip.bottom, c->clip.bottom)}};
}

static pixel_range pixels_between(double low, double high, double clip_low, double clip_high)
{
    if (!(isfinite(low) && isfinite(high)))
        return (pixel_range){0};
    low = floor(MAX(low, clip_low));
    high = ceil(MIN(high, clip_high));
    return low < high ? (pixel_range){(uint32_t)low, (uint32_t)high} : (pixel_range){0};
}

static pixel_range columns_between(const canvas *c, double left, double right)
{
    return pixels_between(left, right, c->clip.left, c->clip.right);
}

static pixel_range rows_between(const canvas *c, double top, double bottom)
{
    return pixels_between(top, bottom, c->clip.top, c->clip.bottom);
}

static uint8_t mix(uint8_t under, uint8_t over, double share)
{
    return (uint8_t)(under + (over - under) * share + 0.5);
}

static inline void blend(const canvas *c, uint32_t x, uint32_t y, rgba colour, double coverage)
{
    if (!(coverage > 0))
        return;
    rgba *pixel = image_at(&c->picture, x, y);
    if (coverage >= 1 && colour.a == UINT8_MAX) {
        *pixel = colour;
        return;
    }
    double share = MIN(coverage, 1.0) * colour.a * (1 / 255.0);
    pixel->r = mix(pixel->r, colour.r, share);
    pixel->g = mix(pixel->g, colour.g, share);
    pixel->b = mix(pixel->b, colour.b, share);
}

static double overlap(uint32_t pixel, double low, double high)
{
    return MIN(high, pixel + 1.0) - MAX(low, (double)pixel);
}

void canvas_fill(const canvas *c, canvas_rect rect, rgba colour)
{
    pixel_range columns = columns_between(c, rect.left, rect.right);
    pixel_range rows = rows_between(c, rect.top, rect.bottom);
    for (uint32_t y = rows.first; y < rows.end; y++) {
        double height = overlap(y, rect.top, rect.bottom);
        for (uint32_t x = columns.first; x < columns.end && height > 0; x++)
            blend(c, x, y, colour, height * overlap(x, rect.left, rect.right));
    }
}

static double length_of(double x, double y)
{
    return sqrt(x * x + y * y);
}

static double clamp_to_unit(double value)
{
    return value > 1 ? 1 : value > 0 ? value : 0;
}

/* With round ends. */
static void stroke(const canvas *c, canvas_point from, canvas_point to, double width, rgba colour,
                   bool dashed)
{
    double dx = to.x - from.x, dy = to.y - from.y, length = length_of(dx, dy);
    double reach = width / 2 + 0.5;
    if (!isfinite(length))
        return;
    pixel_range rows = rows_between(c, MIN(from.y, to.y) - reach, MAX(from.y, to.y) + reach);
    for (uint32_t y = rows.first; y < rows.end; y++) {
        double py = y + 0.5 - from.y;
        /* Only the stretch of the line within reach of this row can touch it. */
        double a = dx * (dy != 0 ? clamp_to_unit((py - reach) / dy) : 0);
        double b = dx * (dy != 0 ? clamp_to_unit((py + reach) / dy) : 1);
        pixel_range columns =
            columns_between(c, from.x + MIN(a, b) - reach, from.x + MAX(a, b) + reach);
        for (uint32_t x = columns.first; x < columns.end; x++) {
            double px = x + 0.5 - from.x;
            double along = length > 0 ? clamp_to_unit((px * dx + py * dy) / (length * length)) : 0;
            if (!dashed || fmod(along * length, DASH_PERIOD) < DASH_LENGTH)
                blend(c, x, y, colour, reach - length_of(px - along * dx, py - along * dy));
        }
    }
}

void canvas_line(const canvas *c, canvas_point from, canvas_point to, double width, rgba colour)
{
    stroke(c, from, to, width, colour, false);
}

void canvas_dashes(const canvas *c, canvas_point from, canvas_point to, double width, rgba colour)
{
    stroke(c, from, to, width, colour, true);
}

void canvas_disc(const canvas *c, canvas_point centre, double radius, rgba colour)
{
    canvas_ring(c, centre, 0, 2 * radius, colour);
}

void canvas_ring(const canvas *c, canvas_point centre, double radius, double width, rgba colour)
{
    double reach = width / 2 + 0.5, outer = radius + reach;
    pixel_range columns = columns_between(c, centre.x - outer, centre.x + outer);
    pixel_range rows = rows_between(c, centre.y - outer, centre.y + outer);
    for (uint32_t y = rows.first; y < rows.end; y++)
        for (uint32_t x = columns.first; x < columns.end; x++) {
            double distance = length_of(x + 0.5 - centre.x, y + 0.5 - centre.y);
            blend(c, x, y, colour, reach - fabs(distance - radius));
        }
}

typedef struct pen {
    const canvas *on;
    canvas_point start; /* whole pixels */
    rgba colour;
} pen;

static void paint_glyph(void *context, const glyph *g)
{
    const pen *p = context;
    double left = p->start.x + g->left, top = p->start.y + g->top;
    pixel_range columns = columns_between(p->on, left, left + g->width);
    pixel_range rows = rows_between(p->on, top, top + g->height);
    for (uint32_t y = rows.first; y < rows.end; y++)
        for (uint32_t x = columns.first; x < columns.end; x++)
            blend(p->on, x, y, p->colour,
                  g->coverage[(size_t)(y - top)][(size_t)(x - left)] / 255.0);
}

double canvas_text_width(const char *text)
{
    return font_set_line(text, NULL, NULL);
}

void canvas_text(const canvas *c, canvas_point at, canvas_align align, rgba colour,
                 const char *text)
{
    static const double share_before[] = {
        [CANVAS_LEFT] = 0, [CANVAS_CENTRE] = 0.5, [CANVAS_RIGHT] = 1};
    pen p = {c, {round(at.x - share_before[align] * canvas_text_width(text)), round(at.y)}, colour};
    font_set_line(text, paint_glyph, &p);
}
