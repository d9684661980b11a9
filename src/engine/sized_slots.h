/* The slots whose texture has a size, model by model, in the form that sharpness is measured in.
 *
 * Sizes and spans are held as their base-2 logarithms, in which mips are differences. */
#ifndef ENGINE_SIZED_SLOTS_H
#define ENGINE_SIZED_SLOTS_H

#include "base/arena.h"
#include "engine/rules.h"

#include <math.h>

/* What a use's slots draw. In a chain of mips, each further resident mip counts one more. */
typedef enum drawn_form { DRAWN_MISSING, DRAWN_LOW, DRAWN_FULL } drawn_form;

typedef struct sized_slot {
    uint32_t slot, use; /* among the model's */
    uint32_t asset;
    double log_span; /* NAN if the slot states none */
    double log_full;
    const double *log_drawn; /* by drawn_form */
} sized_slot;

/* Its slots are in the order of their assets. */
typedef struct sized_model {
    const sized_slot *slots;
    uint32_t count;
} sized_model;

/* Starts zeroed, and is freed whether or not it was listed. */
typedef struct sized_slots {
    sized_model *models;
    uint64_t count, unsized_count; /* over all models */
    arena memory;
} sized_slots;

bool sized_slots_list(sized_slots *sized, const rules *r, texsim_error *error);
void sized_slots_free(sized_slots *sized);

/* What an instance's spans come from. */
typedef struct span_source {
    double log_scale, log_side;
} span_source;

span_source span_source_of(const texsim_scene *scene, uint32_t instance, const texsim_box *box);

static inline double log_span_of(span_source source, const sized_slot *slot)
{
    return isnan(slot->log_span) ? source.log_side : slot->log_span + source.log_scale;
}

#endif
