/* Glyphs from stb_truetype. */
#include "draw/font.h"

#include "base/array.h"

#include <assert.h>
#include <math.h>
#include <stddef.h>

#define EM_PIXELS 19.0F
#define MIDDLE_TO_BASELINE 7

/* stb does not survive a failed allocation, so it works in room that any glyph of the font fits. */
typedef struct scratch {
    size_t used;
    max_align_t cells[(size_t)96 * 1024 / sizeof(max_align_t)];
} scratch;

static void *scratch_take(scratch *s, size_t size)
{
    void *taken = &s->cells[s->used];
    s->used += size / sizeof *s->cells + 1;
    assert(s->used < COUNT_OF(s->cells));
    return taken;
}

#define STBTT_malloc(size, user) scratch_take(user, size)
#define STBTT_free(memory, user) ((void)(memory), (void)(user))
#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>

/* Moves past one character. A malformed one gives some other code, which is harmless here. */
static int take_code(const char **text)
{
    uint8_t first = (uint8_t) * (*text)++;
    int following = first >= 0xF0 ? 3 : first >= 0xE0 ? 2 : first >= 0xC0 ? 1 : 0;
    int code = following ? first & (0x3F >> following) : first;
    for (; following > 0 && ((uint8_t) * *text & 0xC0) == 0x80; following--)
        code = code << 6 | ((uint8_t) * (*text)++ & 0x3F);
    return code;
}

static void draw_glyph(const stbtt_fontinfo *font, int index, float scale, double x, glyph *g)
{
    float shift = (float)(x - floor(x));
    int right, bottom;
    stbtt_GetGlyphBitmapBoxSubpixel(font, index, scale, scale, shift, 0, &g->left, &g->top, &right,
                                    &bottom);
    g->width = MIN(right - g->left, FONT_GLYPH_SIDE);
    g->height = MIN(bottom - g->top, FONT_GLYPH_SIDE);
    g->left += (int)floor(x);
    g->top += MIDDLE_TO_BASELINE;
    stbtt_MakeGlyphBitmapSubpixel(font, g->coverage[0], g->width, g->height, FONT_GLYPH_SIDE, scale,
                                  scale, shift, 0, index);
}

double font_set_line(const char *text, glyph_painter *paint, void *context)
{
    scratch room;
    stbtt_fontinfo font = {.userdata = &room};
    if (!stbtt_InitFont(&font, font_file, 0))
        return 0;
    float scale = stbtt_ScaleForMappingEmToPixels(&font, EM_PIXELS);
    double x = 0;
    while (*text) {
        int index = stbtt_FindGlyphIndex(&font, take_code(&text));
        if (index == 0)
            index = stbtt_FindGlyphIndex(&font, '?');
        if (paint) {
            glyph g;
            room.used = 0;
            draw_glyph(&font, index, scale, x, &g);
            paint(context, &g);
        }
        int advance;
        stbtt_GetGlyphHMetrics(&font, index, &advance, NULL);
        x += advance * (double)scale;
    }
    return ceil(x);
}
