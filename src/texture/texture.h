/* A texture, whichever file it came from: its shape, and where each surface is. */
#ifndef TEXTURE_TEXTURE_H
#define TEXTURE_TEXTURE_H

#include "texture/pixels.h"

/* In the order of a TPF's kind byte. */
typedef enum texture_shape { TEXTURE_FLAT, TEXTURE_CUBE, TEXTURE_VOLUME } texture_shape;

#define TEXTURE_CUBE_FACES 6 /* +X, -X, +Y, -Y, +Z, -Z */
#define LIMIT_TEXTURE_LAYERS 65535
#define TEXTURE_MAX_MIPS 16 /* from the longest side that is allowed */

/* The pixels are in DDS order: each layer's faces, each face's mips from the largest, and each
 * mip's slices. */
typedef struct texture_info {
    pixel_format format;
    bool srgb;
    texture_shape shape;
    uint32_t width, height;
    uint32_t depth;  /* 1 unless it is a volume */
    uint32_t layers; /* 1 unless it is an array; a layer of cubes is a whole cube */
    uint32_t mips;
    byte_span pixels;           /* borrowed; empty where only a header was read */
    uint32_t claimed_mips;      /* by a header whose count was too high; otherwise 0 */
    const char *unknown_format; /* the name of a PIXEL_UNKNOWN format, where it has one */
} texture_info;

/* One 2D picture of a texture. */
typedef struct texture_place {
    uint32_t mip, face;
    uint32_t slice; /* of a volume's mip, or the layer of an array */
} texture_place;

typedef struct texture_surface {
    uint32_t width, height;
    byte_span bytes;
} texture_surface;

/* Where a mip lies in a file. */
typedef struct stored_mip {
    uint64_t offset, stored;
    uint64_t bytes; /* decoded */
} stored_mip;

/* Refuses counts that are 0, impossible or past the limits. The rest takes checked textures. */
bool texture_check(const texture_info *texture, texsim_error *error);

/* Of all the surfaces. */
uint64_t texture_size(const texture_info *texture);
/* Of one mip, in all the faces, layers and slices. */
uint64_t texture_mip_size(const texture_info *texture, uint32_t mip);
uint32_t texture_faces(const texture_info *texture);
uint32_t texture_slices(const texture_info *texture, uint32_t mip);

/* These fail if the texture has no such place, or lacks its pixels. */
bool texture_find_surface(const texture_info *texture, texture_place place,
                          texture_surface *surface, texsim_error *error);
/* Creates `picture`. */
bool texture_decode(const texture_info *texture, texture_place place, image *picture,
                    texsim_error *error);

/* A run of the mips of a flat texture of one layer, as a texture: how a low form is cut. */
texture_info texture_mip_range(const texture_info *texture, uint32_t first, uint32_t count);

#endif
