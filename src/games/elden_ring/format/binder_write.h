/* Writing binders in the layout that Elden Ring ships. Every buffer must be empty. */
#ifndef GAMES_ELDEN_RING_FORMAT_BINDER_WRITE_H
#define GAMES_ELDEN_RING_FORMAT_BINDER_WRITE_H

#include "base/bytes.h"

typedef struct binder_entry {
    const char *name;
    int32_t id;
    byte_span content;
} binder_entry;

bool binder_write(const binder_entry *entries, size_t count, buffer *out, texsim_error *error);
bool binder_write_split(const binder_entry *entries, size_t count, buffer *index, buffer *data,
                        texsim_error *error);

#endif
