/* Encoding pictures, for the demo and the tests: quick rather than best. */
#ifndef TEXTURE_PIXELS_ENCODE_H
#define TEXTURE_PIXELS_ENCODE_H

#include "texture/pixels.h"

/* `format` is BC1 (opaque), BC3, BC4 (from red), BC5 (from red and green) or BC7. */
void pixel_encode_block(pixel_format format, const rgba texels[PIXEL_BLOCK_TEXELS], uint8_t *block);

/* Appends one surface. These also take RGBA8, and refuse any other format. */
bool pixel_encode(pixel_format format, const image *picture, buffer *out, texsim_error *error);
/* Appends `mips` surfaces: the picture, then each half the size of the one before. */
bool pixel_encode_chain(pixel_format format, const image *picture, uint32_t mips, buffer *out,
                        texsim_error *error);

/* Creates the next mip of a picture, with a box filter. */
bool pixel_halve(const image *picture, image *half, texsim_error *error);

#endif
