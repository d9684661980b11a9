/* Demand: who uses each asset, and so which forms are wanted and how urgently.
 *
 * An asset only counts its users. To find them, it goes through the models that use it, each of
 * which lists its active instances. So an instance is on one list, however many assets it has. */
#ifndef ENGINE_DEMAND_H
#define ENGINE_DEMAND_H

#include "engine/tracked.h"

typedef struct asset_demand {
    uint32_t user_count, wanting_count; /* active instances, and those that want the full form */
    uint32_t first_model, model_count;  /* a range of the demand's `asset_models` */
    uint8_t chain_place;                /* as scene_chain_place gives it */
    bool is_last_mip, is_pinned;
    bool is_held[2]; /* by form */
    bool has_shortlist, changed;
} asset_demand;

/* A model that uses an asset, and which of its uses that is. */
typedef struct asset_model {
    uint32_t model, use;
} asset_model;

typedef struct model_demand {
    list wanting_full; /* the active instances that want some full form */
    list others;
} model_demand;

/* A zeroed one can be freed. */
typedef struct demand {
    tracked_set *instances;
    asset_demand *assets;
    asset_model *asset_models;
    model_demand *models;
    double *hold_urgency;          /* by asset, while its full form is held */
    struct shortlist **shortlists; /* by asset; see urgency.c */
    bool urgencies_changed;        /* set when a user or a hold comes or goes */
    uint64_t *changed; /* assets whose wanted forms may differ, and as much room again to sort in */
    size_t changed_count;
} demand;

bool demand_create(demand *d, tracked_set *instances, texsim_error *error);
void demand_free(demand *d);

/* Brings the counts up to date with the changed instances. */
void demand_follow_changes(demand *d);
/* An urgency of NAN ends the hold. */
void demand_hold(demand *d, uint32_t asset, texsim_level form, double urgency);

/* Sorts the changed assets and starts a new list; the old one lasts until the next change. */
size_t demand_take_changes(demand *d, const uint64_t **assets);

static inline bool demand_is_in_use(const demand *d, uint32_t asset)
{
    return d->assets[asset].user_count > 0;
}

static inline bool demand_wants(const demand *d, uint32_t asset, texsim_level form)
{
    const asset_demand *entry = &d->assets[asset];
    return entry->is_held[form] ||
           (form == TEXSIM_LOW ? entry->user_count : entry->wanting_count) > 0;
}

/* A form has come or gone: marks each instance that may be drawn differently. */
void demand_note_residency(demand *d, uint32_t asset, texsim_level form, bool is_resident);

/* The instance on a node of a model's list. */
static inline tracked *demand_user(const list_node *node)
{
    return OWNER_OF(node, tracked, among_users);
}

/* These are in urgency.c. */

/* The smallest d over threshold among those that want the full form; INFINITY if none does. */
double demand_urgency(demand *d, uint32_t asset, const viewpoint *view);
/* For an asset with a shortlist: a use has begun to want its full form. */
void urgency_note_user(demand *d, uint32_t asset, const tracked *t, uint32_t use);
void urgency_free_shortlists(demand *d);

#endif
