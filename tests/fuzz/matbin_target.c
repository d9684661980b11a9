/* A material's definition, and the packages that its paths lead to. */
#include "support/damage.h"

#include "games/elden_ring/format/game_paths.h"
#include "games/elden_ring/format/matbin.h"

FUZZ_TARGET(matbin);

FUZZ_TARGET(matbin)
{
    arena memory = {0};
    matbin definition;
    material_slot slots[2 * LIMIT_MATERIAL_SAMPLERS];
    bool ok = matbin_parse(input, &memory, &definition, error);
    size_t count = ok ? material_slots(&definition, definition.samplers, slots) : 0;
    for (size_t i = 0; i < count; i++)
        (void)game_package_path(game_package_of(game_stem(slots[i].path).text).text, true);
    arena_free(&memory);
    return ok;
}
