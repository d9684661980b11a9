/* The content key, which names a texture in a capture. sim/texsim_export.py makes the same. */
#ifndef TEXTURE_CONTENT_KEY_H
#define TEXTURE_CONTENT_KEY_H

#include "texture/texture.h"

#define CONTENT_KEY_EXAMPLE "1024x512-0a1b2c3d4e5f6a7b"

typedef struct content_key {
    char text[40];
} content_key;

/* The top mip's width and height, then the CRC-32 and the Adler-32 of its first 64 KiB. The format
 * has no part in it, since a game may create a texture without a type. */
content_key content_key_of(const texture_info *texture);

bool content_key_is_valid(const char *text);

#endif
