/* The .texture files of Sunset Overdrive and of Insomniac's later games: an SD asset with the
 * header and the small mips, and an optional HD stream of bare larger mips. */
#ifndef GAMES_SUNSET_OVERDRIVE_FORMAT_TEXTURE_H
#define GAMES_SUNSET_OVERDRIVE_FORMAT_TEXTURE_H

#include "texture/texture.h"

/* This much of the start of an SD asset is enough for its header. Most of it is for the length of
 * an LZ4 run that starts in the header and may go on through 16 MB of pixels. */
#define SUNSET_TEXTURE_HEAD_SIZE 65536

#define SUNSET_TEXTURE_HEADER_TAG UINT32_C(0x4EDE3593)
#define SUNSET_TEXTURE_IS_CUBE 0x40
#define SUNSET_TEXTURE_IS_SRGB 0x80

typedef struct sunset_texture {
    const char *game;    /* whose layout the header has, for people */
    bool compressed;     /* the SD asset is LZ4 */
    uint32_t sd_length;  /* of the pixels */
    uint32_t hd_length;  /* 0 if there is no HD stream; `hd` is then zeroed */
    texture_info sd, hd; /* `hd` has only the mips above those of `sd` */
} sunset_texture;

/* Whether this starts an SD asset. An HD stream cannot be told from any other bytes. */
bool sunset_texture_is(byte_span start);

/* Everything but the pixels, from the start of an SD asset or all of it. Does not allocate. */
bool sunset_texture_read_header(byte_span start, sunset_texture *texture, texsim_error *error);

/* In the next two, pixels point into the input if it is stored and into `scratch` if it is LZ4, so
 * a reused `scratch` stops allocating. */

/* A whole SD asset; fills `sd.pixels`. */
bool sunset_texture_read(byte_span file, buffer *scratch, sunset_texture *texture,
                         texsim_error *error);
/* The stream is stored if its size is `hd_length`, and otherwise one LZ4 block. */
bool sunset_texture_read_hd(byte_span stream, uint64_t hd_length, buffer *scratch,
                            byte_span *pixels, texsim_error *error);

#endif
