/* Writing DDS files, for the demo and the tests. */
#ifndef FORMAT_DDS_WRITE_H
#define FORMAT_DDS_WRITE_H

#include "format/texture.h"

/* Appends the file, with a DX10 header. A format that such a header cannot name is refused. */
bool dds_write(const texture_info *texture, buffer *out, texsim_error *error);

#endif
