/* Writing TPF packages as the game lays them out. */
#ifndef GAMES_ELDEN_RING_FORMAT_TPF_WRITE_H
#define GAMES_ELDEN_RING_FORMAT_TPF_WRITE_H

#include "texture/texture.h"

typedef struct tpf_source {
    const char *name; /* ASCII */
    texture_info texture;
} tpf_source;

/* Appends the package, without a DCX wrapper. */
bool tpf_write(const tpf_source *textures, size_t count, buffer *out, texsim_error *error);

/* How to make one package from another. */
typedef struct tpf_cut {
    /* The top mips that each texture loses. Those of an unknown format are not among these. */
    const uint8_t *drops;
    size_t count;
    bool is_twin; /* every name gets the ending _l */
} tpf_cut;

/* Writes `file`, which has no wrapper, with all that the cut does not change as it is there. `out`
 * must be empty. */
bool tpf_write_cut(byte_span file, tpf_cut cut, buffer *out, texsim_error *error);

#endif
