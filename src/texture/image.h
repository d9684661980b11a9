/* An 8-bit RGBA picture, top row first. */
#ifndef TEXTURE_IMAGE_H
#define TEXTURE_IMAGE_H

#include "base/bytes.h"

typedef struct rgba {
    uint8_t r, g, b, a;
} rgba;

typedef struct image {
    uint32_t width, height;
    rgba *pixels;
} image;

/* Transparent black. */
bool image_create(image *picture, uint32_t width, uint32_t height, texsim_error *error);
void image_free(image *picture);

static inline rgba *image_at(const image *picture, uint32_t x, uint32_t y)
{
    return &picture->pixels[(size_t)y * picture->width + x];
}

/* Copies `piece`, which must fit, with its top left corner at (x, y). */
void image_paste(const image *picture, uint32_t x, uint32_t y, const image *piece);

#endif
