/* Forms in order of urgency, the most urgent first, and among equals by number. */
#ifndef ENGINE_RANKING_H
#define ENGINE_RANKING_H

#include "loader/loader.h"

typedef struct ranked_form {
    double urgency;
    uint64_t bytes;
    form_id form;
} ranked_form;

/* Only ranking_create allocates. A zeroed one can be freed. */
typedef struct ranking {
    ranked_form *items;
    size_t count, capacity;
} ranking;

bool ranking_create(ranking *r, size_t capacity, texsim_error *error);
void ranking_free(ranking *r);

void ranking_add(ranking *r, ranked_form item);
/* The form must be there, with that urgency. */
void ranking_remove(ranking *r, form_id form, double urgency);
/* Restores the order after the caller has changed urgencies. */
void ranking_sort(ranking *r);

#endif
