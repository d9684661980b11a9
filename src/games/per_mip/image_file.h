/* The image files that a glTF scene can name, by their headers: how large the picture is and, for
 * DDS and KTX2, where each mip is stored. */
#ifndef GAMES_PER_MIP_IMAGE_FILE_H
#define GAMES_PER_MIP_IMAGE_FILE_H

#include "codec/decompress.h"
#include "texsim/scene.h"
#include "texture/texture.h"

/* Enough for any header but a JPEG's, which may follow thumbnails and profiles. */
#define IMAGE_HEAD_SIZE 4096

typedef struct image_file {
    const char *kind; /* "PNG", "DDS", "Basis UASTC" */
    /* Where the file does not fix what the picture takes in memory, the format is PIXEL_UNKNOWN and
     * only the width and height count. */
    texture_info texture;
    texsim_codec codec;
    bool has_mips; /* a flat texture in a known format, so that `mips` is set */
    stored_mip mips[TEXTURE_MAX_MIPS];
} image_file;

bool image_file_is_jpeg(byte_span start);

/* Goes by the first bytes. `start` is IMAGE_HEAD_SIZE bytes, or all of a JPEG or a shorter file. */
bool image_file_read(byte_span start, uint64_t file_size, image_file *file, texsim_error *error);

/* Reads the header of a form's file. */
bool image_file_of_form(const char *root, const texsim_form *form, image_file *file,
                        texsim_error *error);

/* Points `part` at a run of the mips in `whole`'s file. It leaves the sizes alone, so that what is
 * modelled does not depend on which files are present. */
void image_file_place_mips(const image_file *file, const texsim_form *whole, uint32_t first,
                           uint32_t count, texsim_form *part);

#endif
