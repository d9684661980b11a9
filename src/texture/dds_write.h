/* Writing DDS files, for the demo and the tests. */
#ifndef TEXTURE_DDS_WRITE_H
#define TEXTURE_DDS_WRITE_H

#include "texture/texture.h"

/* Appends the file, with a DX10 header. A format that such a header cannot name is refused. */
bool dds_write(const texture_info *texture, buffer *out, texsim_error *error);

#endif
