/* Textures for tests. */
#ifndef SUPPORT_TEXTURES_H
#define SUPPORT_TEXTURES_H

#include "texture/texture.h"

/* Gives a texture seeded pixels, which `pixels` holds, and a depth and layers if it has none. They
 * repeat enough for LZ4 to shrink them. */
texture_info sample_texture(texture_info texture, buffer *pixels);

/* Decodes the first and the last surface, if they are small: what a fuzz target does with a
 * texture. */
bool decode_end_surfaces(const texture_info *texture, texsim_error *error);

void assert_same_texture(const texture_info *actual, const texture_info *expected);

/* The caller frees the picture. */
image read_png(const char *path);
/* The most that any channel of any texel differs. The sizes must be equal. */
int largest_difference(const image *a, const image *b);

/* Overwrites a little-endian number. */
void overwrite(buffer *file, size_t offset, size_t size, uint64_t value);

#endif
