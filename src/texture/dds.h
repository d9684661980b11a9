/* DDS files, with DX10 or legacy headers. */
#ifndef TEXTURE_DDS_H
#define TEXTURE_DDS_H

#include "texture/texture.h"

bool dds_is(byte_span file);

/* `pixels` is exactly the surfaces, and points into `file`. Where the header's mip count is too
 * high, the texture has the mips that are whole. A format that is not ours fails with
 * TEXSIM_ERROR_UNSUPPORTED, and leaves its shape in `texture`, as PIXEL_UNKNOWN. Does not
 * allocate. */
bool dds_read(byte_span file, texture_info *texture, texsim_error *error);

/* The most that a file's headers take. */
#define DDS_HEAD_SIZE 148

/* The same from the first DDS_HEAD_SIZE bytes of a file, or all of a shorter one. `pixels` is left
 * empty. `pixels_at`, which may be NULL, gets their offset. */
bool dds_read_header(byte_span start, uint64_t file_size, texture_info *texture, size_t *pixels_at,
                     texsim_error *error);

/* Appends the file, with a DX10 header. A format that such a header cannot name is refused. */
bool dds_write(const texture_info *texture, buffer *out, texsim_error *error);

/* Appends a file without its first `drop` mips, and with its own header but for the sizes.
 * `texture` is what dds_read made of it: flat, of one layer, and with more mips than that. */
void dds_write_without_mips(byte_span file, const texture_info *texture, uint32_t drop,
                            buffer *out);

#endif
