/* DDS files, with DX10 or legacy headers. */
#ifndef FORMAT_DDS_H
#define FORMAT_DDS_H

#include "format/texture.h"

bool dds_is(byte_span file);

/* Checks that the file holds every surface that it declares. `pixels` is exactly those, and points
 * into `file`. Does not allocate. */
bool dds_read(byte_span file, texture_info *texture, texsim_error *error);

#endif
