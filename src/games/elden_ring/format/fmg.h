/* FMG, the game's tables of text by id. */
#ifndef GAMES_ELDEN_RING_FORMAT_FMG_H
#define GAMES_ELDEN_RING_FORMAT_FMG_H

#include "base/arena.h"
#include "base/array.h"
#include "base/bytes.h"

typedef struct fmg_entry {
    int32_t id;
    const char *text; /* UTF-8, never empty */
} fmg_entry;

/* Starts zeroed; the owner frees `items`. */
typedef ARRAY(fmg_entry) fmg_entries;

/* Appends the ids that have text, which goes in `memory`. */
bool fmg_parse(byte_span file, arena *memory, fmg_entries *entries, texsim_error *error);

/* For the demo and the tests: the ids ascend, and the text is ASCII. `out` must be empty. */
bool fmg_write(const fmg_entry *entries, size_t count, buffer *out, texsim_error *error);

#endif
