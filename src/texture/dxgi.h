/* Direct3D's numbers for pixel formats, which DDS and .texture headers use. */
#ifndef TEXTURE_DXGI_H
#define TEXTURE_DXGI_H

#include "texture/texture.h"

#define DXGI_UNKNOWN 0

/* Sets `format` and `srgb`. `offset` is for the message. */
bool dxgi_apply(uint32_t code, uint64_t offset, texture_info *texture, texsim_error *error);

/* DXGI_UNKNOWN if the format has no number. `srgb` is ignored where it has no such twin. */
uint32_t dxgi_code(pixel_format format, bool srgb);

#endif
