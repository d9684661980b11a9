/* Writing DDS files, for the demo and the tests. */
#ifndef FORMAT_DDS_WRITE_H
#define FORMAT_DDS_WRITE_H

#include "format/texture.h"

/* Appends the file. It has a DX10 header, unless only a legacy one can name its format. */
bool dds_write(const texture_info *texture, buffer *out, texsim_error *error);

#endif
