/* Counting our own allocations, and failing one of them. */
#ifndef SUPPORT_ALLOCATION_H
#define SUPPORT_ALLOCATION_H

#include "texsim/error.h"

/* Runs `action` with each of our allocations failing in turn, expecting TEXSIM_ERROR_MEMORY, and
 * last with none failing, expecting success. The sanitised build finds what leaks. */
void sweep_allocations(bool (*action)(void *context, texsim_error *error), void *context);

/* How many allocations our code has made in this process. */
size_t allocation_count(void);

#endif
