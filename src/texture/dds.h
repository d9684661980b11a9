/* DDS files, with DX10 or legacy headers. */
#ifndef TEXTURE_DDS_H
#define TEXTURE_DDS_H

#include "texture/texture.h"

bool dds_is(byte_span file);

/* Checks that the file holds every surface that it declares. `pixels` is exactly those, and points
 * into `file`. Does not allocate. */
bool dds_read(byte_span file, texture_info *texture, texsim_error *error);

#endif
