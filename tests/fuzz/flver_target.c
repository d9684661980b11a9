/* A model's tables. */
#include "support/damage.h"

#include "games/elden_ring/format/flver.h"

FUZZ_TARGET(flver);

FUZZ_TARGET(flver)
{
    arena memory = {0};
    flver model;
    bool ok = flver_parse(input, &memory, &model, error);
    for (uint32_t i = 0; ok && i < model.material_count; i++) {
        material_slot slots[2 * LIMIT_MATERIAL_SAMPLERS];
        (void)material_slots(&(matbin){0}, model.materials[i].samplers, slots);
    }
    arena_free(&memory);
    return ok;
}
