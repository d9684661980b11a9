/* Writing TPF packages as the game lays them out, for the demo and the tests. */
#ifndef GAMES_ELDEN_RING_FORMAT_TPF_WRITE_H
#define GAMES_ELDEN_RING_FORMAT_TPF_WRITE_H

#include "texture/texture.h"

typedef struct tpf_source {
    const char *name; /* ASCII */
    texture_info texture;
} tpf_source;

/* Appends the package, without a DCX wrapper. */
bool tpf_write(const tpf_source *textures, size_t count, buffer *out, texsim_error *error);

#endif
