/* KTX2 files, plain or under zstd or zlib. Each mip is a level, which is stored on its own. */
#ifndef TEXTURE_KTX2_H
#define TEXTURE_KTX2_H

#include "codec/decompress.h"
#include "texture/texture.h"

/* Holds the header, the index of levels and the start of the format descriptor. */
#define KTX2_HEAD_SIZE 1024

/* Plain levels are aligned, so less than this lies between all of them together. */
#define KTX2_MOST_PADDING (16 * TEXTURE_MAX_MIPS)

typedef struct ktx2_header {
    /* Without pixels. Basis, ETC2 and ASTC data are PIXEL_UNKNOWN, with their names. */
    texture_info texture;
    compression method;
    bool is_basis_lz; /* `method` does not apply, and the levels cannot be decoded */
    stored_mip levels[TEXTURE_MAX_MIPS]; /* each with all its layers, faces and slices */
} ktx2_header;

bool ktx2_is(byte_span file);

/* `start` is the first KTX2_HEAD_SIZE bytes of a file, or all of a shorter one. Each level is
 * checked against `file_size` and against the texture's shape. */
bool ktx2_read_header(byte_span start, uint64_t file_size, ktx2_header *header,
                      texsim_error *error);

/* Replaces the content of `levels` with the plain levels, end to end and largest first. */
bool ktx2_decode(decompressor *d, byte_span file, const ktx2_header *header, buffer *levels,
                 texsim_error *error);

/* Puts what ktx2_decode gave into the order of a texture's pixels, and points `texture` at it. */
bool ktx2_arrange(const ktx2_header *header, buffer *levels, texture_info *texture,
                  texsim_error *error);

#endif
