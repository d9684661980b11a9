/* Demand: who uses each asset, and so which forms are wanted and how urgently. */
#ifndef ENGINE_DEMAND_H
#define ENGINE_DEMAND_H

#include "engine/tracked.h"

/* A use is on a list only if a form's coming or going can change what it draws. That spares most
 * uses the cost of a list, since a low form never goes while it has users. */
typedef struct asset_demand {
    list wanting_full;
    /* Those that do not want the full form, and came before the low one. At the start of a chain,
     * all that do not want it, since they draw whichever mips others have loaded. */
    list others;
    uint32_t user_count;
    bool has_full, has_low_resident;
    bool changed;
    uint8_t chain_place, chain_length; /* as scene/repackage.h has them */
    uint8_t pin;                       /* a texsim_pin */
    double hold_urgency[2];            /* by form; NAN unless the policy holds it */
} asset_demand;

/* A zeroed one can be freed. */
typedef struct demand {
    tracked_set *instances;
    asset_demand *assets;
    uint64_t *changed; /* assets whose wanted forms may differ, and as much room again to sort in */
    size_t changed_count;
} demand;

bool demand_create(demand *d, tracked_set *instances, texsim_error *error);
void demand_free(demand *d);

/* Brings the uses of the changed instances up to date. */
void demand_follow_changes(demand *d);
/* An urgency of NAN ends the hold. */
void demand_hold(demand *d, uint32_t asset, texsim_level form, double urgency);

/* Sorts the changed assets and starts a new list; the old one lasts until the next change. */
size_t demand_take_changes(demand *d, const uint64_t **assets);

/* Whether an active use of the asset, at that level, wants its full form. */
static inline bool demand_wants_full_at(const asset_demand *asset, texsim_level level)
{
    if (asset->pin == TEXSIM_PIN_NONE)
        return asset->has_full && level == TEXSIM_FULL;
    return asset->has_full && asset->pin == TEXSIM_PIN_FULL;
}

bool demand_is_in_use(const demand *d, uint32_t asset);
bool demand_wants(const demand *d, uint32_t asset, texsim_level form);
/* The smallest d over threshold among those that want the full form; INFINITY if none does. */
double demand_urgency(const demand *d, uint32_t asset, const viewpoint *view);

/* A form has come or gone: marks each instance that may look different. */
void demand_note_residency(demand *d, uint32_t asset, texsim_level form, bool is_resident);

#endif
