/* Writing KTX2 files. */
#ifndef SUPPORT_KTX2_WRITER_H
#define SUPPORT_KTX2_WRITER_H

#include "codec/compress.h"
#include "texture/texture.h"

enum { VK_RGB8 = 23, VK_RGBA8 = 37, VK_BC1 = 131, VK_BC7 = 145 };

/* Where the writer puts things. */
enum { KTX2_FORMAT_AT = 12, KTX2_FACES_AT = 36, KTX2_SCHEME_AT = 44, KTX2_LEVELS_AT = 80 };

/* `model` is the colour model of its format descriptor. The caller frees the file. */
buffer ktx2_file_of(const texture_info *texture, uint32_t vk_format, uint8_t model,
                    compression method);

#endif
