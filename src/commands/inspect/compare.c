/* What a pop-in costs: the low form at the size of the full one, and how far they differ. */
#include "base/array.h"
#include "base/monitor.h"
#include "base/number.h"
#include "commands/inspect/inspection.h"
#include "draw/canvas.h"

#include <math.h>
#include <stdio.h>

enum { MARGIN = 12, CAPTION_HEIGHT = 44, NARROWEST_PANEL = 420, CAPTION_SIZE = 96 };

typedef struct comparison {
    image low, full; /* as decoded */
    image stretched; /* the low form at the full one's size */
    double psnr;
} comparison;

/* The two texels that a sample lies between, along one axis. */
typedef struct tap {
    uint32_t first, second;
    double share;
} tap;

static tap tap_at(uint32_t position, uint32_t side, uint32_t source_side)
{
    double at = fmax(0, (position + 0.5) * source_side / side - 0.5);
    uint32_t first = (uint32_t)at;
    return (tap){first, MIN(first + 1, source_side - 1), at - first};
}

static uint8_t blend(double a, double b, double c, double d, tap across, tap down)
{
    double top = a + (b - a) * across.share, bottom = c + (d - c) * across.share;
    return (uint8_t)(top + (bottom - top) * down.share + 0.5);
}

/* Bilinear, as a GPU magnifies. */
static void stretch(const image *source, const image *target)
{
    for (uint32_t y = 0; y < target->height; y++) {
        tap v = tap_at(y, target->height, source->height);
        for (uint32_t x = 0; x < target->width; x++) {
            tap u = tap_at(x, target->width, source->width);
            rgba a = *image_at(source, u.first, v.first), b = *image_at(source, u.second, v.first);
            rgba c = *image_at(source, u.first, v.second);
            rgba d = *image_at(source, u.second, v.second);
            *image_at(target, x, y) =
                (rgba){blend(a.r, b.r, c.r, d.r, u, v), blend(a.g, b.g, c.g, d.g, u, v),
                       blend(a.b, b.b, c.b, d.b, u, v), 255};
        }
    }
}

/* Over red, green and blue; infinite for equal pictures. */
static double psnr(const image *a, const image *b)
{
    size_t count = (size_t)a->width * a->height;
    uint64_t squares = 0;
    for (size_t i = 0; i < count; i++) {
        rgba p = a->pixels[i], q = b->pixels[i];
        int red = p.r - q.r, green = p.g - q.g, blue = p.b - q.b;
        squares += (uint64_t)(red * red + green * green + blue * blue);
    }
    return squares ? 10 * log10(255.0 * 255 * 3 * (double)count / (double)squares) : INFINITY;
}

static void draw_panel(const canvas *sheet, uint32_t column, const char *form, const image *source,
                       const image *shown)
{
    uint32_t panel_width = sheet->picture.width / 2,
             middle = panel_width * column + panel_width / 2;
    char caption[CAPTION_SIZE];
    snprintf(caption, sizeof caption, "%s, %u x %u", form, source->width, source->height);
    canvas_text(sheet, (canvas_point){middle, CAPTION_HEIGHT / 2.0}, CANVAS_CENTRE, COLOUR_INK,
                caption);
    image_paste(&sheet->picture, middle - shown->width / 2, CAPTION_HEIGHT, shown);
}

static bool draw_side_by_side(inspection *run, const char *name, const comparison *c,
                              texsim_error *error)
{
    /* Alpha often holds other data than opacity, and is not compared. */
    for (size_t i = 0; i < (size_t)c->full.width * c->full.height; i++)
        c->full.pixels[i].a = 255;
    uint32_t panel_width = MAX(c->full.width, NARROWEST_PANEL) + 2 * MARGIN;
    uint32_t height = c->full.height + 2 * CAPTION_HEIGHT;
    canvas sheet;
    if (!canvas_create(&sheet, 2 * panel_width, height, error))
        return false;
    draw_panel(&sheet, 0, "low", &c->low, &c->stretched);
    draw_panel(&sheet, 1, "full", &c->full, &c->full);

    char caption[CAPTION_SIZE] = "identical";
    if (isfinite(c->psnr))
        snprintf(caption, sizeof caption, "PSNR %s dB", number_format_rounded(c->psnr, 1).text);
    canvas_text(&sheet, (canvas_point){panel_width, height - CAPTION_HEIGHT / 2.0}, CANVAS_CENTRE,
                COLOUR_INK, caption);
    bool ok = inspect_add_view(run, name, ".compare", &sheet.picture, error);
    canvas_free(&sheet);
    return ok;
}

/* The mip that a GPU would sample where the full form's is one texel a pixel. */
static uint32_t matching_mip(const texture_info *low, uint32_t width)
{
    uint32_t mip = 0;
    while (mip + 1 < low->mips && pixel_mip_side(low->width, mip) > width)
        mip++;
    return mip;
}

static bool measure(inspection *run, const char *name, comparison *c, texsim_error *error)
{
    if (!image_create(&c->stretched, c->full.width, c->full.height, error))
        return false;
    stretch(&c->low, &c->stretched);
    c->psnr = psnr(&c->stretched, &c->full);
    json_t *row = json_pack("{s:o, s:i, s:i, s:o}", "name", json_user_text(name), "low_width",
                            (int)c->low.width, "full_width", (int)c->full.width, "psnr_db",
                            json_quantity(round(c->psnr * 100) / 100));
    return inspect_add_row(run, "comparisons", row, error) &&
           (!inspect_wants_pictures(run) || draw_side_by_side(run, name, c, error));
}

bool inspect_compare(inspection *run, const char *name, const texture_info *low,
                     const texture_info *full, texsim_error *error)
{
    texture_place in_full = inspect_place(run, run->options->mip);
    texture_place in_low =
        inspect_place(run, matching_mip(low, pixel_mip_side(full->width, in_full.mip)));
    if (run->in_folder || !inspect_takes(run, name) ||
        !inspect_has_place(run, name, full, in_full) || !inspect_has_place(run, name, low, in_low))
        return true;
    comparison c = {0};
    bool ok = monitor_progress(run->monitor, "comparing", 0, 0, error) &&
              texture_decode(full, in_full, &c.full, error) &&
              texture_decode(low, in_low, &c.low, error) && measure(run, name, &c, error);
    image_free(&c.low);
    image_free(&c.full);
    image_free(&c.stretched);
    return ok;
}
