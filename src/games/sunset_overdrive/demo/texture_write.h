/* Writing Sunset Overdrive's textures, for the demo and the tests. */
#ifndef GAMES_SUNSET_OVERDRIVE_DEMO_TEXTURE_WRITE_H
#define GAMES_SUNSET_OVERDRIVE_DEMO_TEXTURE_WRITE_H

#include "texture/texture.h"

/* Appends an SD asset. `hd` describes the mips above it, and is NULL if there is no HD stream. */
bool sunset_texture_write(const texture_info *sd, const texture_info *hd, bool compress,
                          buffer *out, texsim_error *error);

/* Appends the HD stream. As in the game, it is stored when LZ4 would not shrink it. */
bool sunset_texture_write_hd(const texture_info *hd, bool compress, buffer *out,
                             texsim_error *error);

#endif
