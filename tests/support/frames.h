/* Writing zstd and LZ4 frames, as those programs do. */
#ifndef SUPPORT_FRAMES_H
#define SUPPORT_FRAMES_H

#include "base/bytes.h"
#include "texsim/codec.h"

/* It lasts until the suite exits. */
byte_span sample_frame(byte_span content, texsim_codec codec, bool states_size);

#endif
