/* The counts of a texsim_incomplete, by the names that JSON files give them. */
#ifndef SCENE_INCOMPLETE_H
#define SCENE_INCOMPLETE_H

#include "texsim/scene.h"

enum { INCOMPLETE_COUNTS = 8 };

typedef struct incomplete_count {
    const char *name;
    size_t offset;
} incomplete_count;

extern const incomplete_count incomplete_counts[INCOMPLETE_COUNTS];

uint64_t incomplete_get(const texsim_incomplete *incomplete, size_t index);
void incomplete_set(texsim_incomplete *incomplete, size_t index, uint64_t value);

#endif
