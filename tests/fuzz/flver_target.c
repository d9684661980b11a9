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
        const char *paths[2 * LIMIT_MATERIAL_SAMPLERS];
        (void)material_texture_paths(model.materials[0].samplers, model.materials[i].samplers,
                                     paths);
    }
    arena_free(&memory);
    return ok;
}
