/* Residency: what to request and what to drop, given the demand and the budget. */
#ifndef ENGINE_RESIDENCY_H
#define ENGINE_RESIDENCY_H

#include "engine/store.h"
#include "texsim/sim.h"

typedef struct residency residency;

/* The arguments must outlive it. */
residency *residency_create(store *forms, const texsim_options *options, texsim_error *error);
void residency_free(residency *r);

/* Judges what is needed, once all of the frame's steps are done; then releases, evicts and
 * requests. */
void residency_settle(residency *r, const viewpoint *view);

/* The wanted bytes that are not those of full forms. */
uint64_t residency_wanted_low_bytes(const residency *r);
texsim_form_state residency_describe(const residency *r, form_id form);

#endif
