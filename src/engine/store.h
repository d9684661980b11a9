/* The store: which forms are in memory or on their way, and the life of each load.
 *
 *     absent --request--> pending --completion--> resident
 *        ^                   |                        |
 *        +------- drop ------+------------------------+
 *
 * It decides nothing: residency says what to request and to drop. */
#ifndef ENGINE_STORE_H
#define ENGINE_STORE_H

#include "engine/demand.h"
#include "engine/record_sink.h"
#include "loader/loader.h"

typedef enum store_stage { STORE_ABSENT, STORE_PENDING, STORE_RESIDENT } store_stage;

/* A zeroed one can be freed. */
typedef struct store {
    const texsim_scene *scene;
    loader *loads;
    demand *users;
    record_sink *out;
    texsim_frame_record *counters;
    bool is_instant;             /* a load ends in the frame that asks for it */
    uint8_t *stages;             /* by form */
    bool *was_resident;          /* by form */
    texsim_load_record *records; /* by form, while it is not absent */
    ARRAY(form_id) initial;      /* the requests of the first frame */
    bool started;
} store;

/* The caller sets the fields before `stages`. */
bool store_create(store *s, texsim_error *error);
void store_free(store *s);

static inline store_stage store_stage_of(const store *s, form_id form)
{
    return (store_stage)s->stages[form];
}

/* Whether the form is resident, or will be by the end of this frame. */
static inline bool store_will_be_resident(const store *s, form_id form)
{
    return s->stages[form] == STORE_RESIDENT ||
           (s->stages[form] == STORE_PENDING && (s->is_instant || !s->started));
}

static inline const texsim_form *store_form(const store *s, form_id form)
{
    return &s->scene->assets[form_id_asset(form)].forms[form_id_level(form)];
}

static inline uint64_t store_bytes(const store *s, form_id form)
{
    return rules_form_bytes(s->users->instances->rules, form_id_asset(form), form_id_level(form));
}

/* Resident and loading bytes: what the budget counts. */
static inline uint64_t store_committed_bytes(const store *s)
{
    return s->counters->resident_bytes + s->counters->loading_bytes;
}

/* Finishes the loads that are due by the frame's time. */
bool store_begin_frame(store *s, texsim_error *error);
/* Starts the frame's requests. Those of the first frame are the initial load, and end at once. */
bool store_end_frame(store *s, texsim_error *error);

void store_request(store *s, form_id form, double urgency);
bool store_has_started(const store *s, form_id form);
/* Evicts or cancels, and closes the load's record. */
void store_drop(store *s, form_id form, texsim_load_reason reason);
/* Closes the records of all that is left. */
void store_finish(store *s);

#endif
