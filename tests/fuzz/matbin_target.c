/* A material's definition, and the packages that its paths lead to. */
#include "support/damage.h"

#include "games/elden_ring/format/game_paths.h"
#include "games/elden_ring/format/matbin.h"

FUZZ_TARGET(matbin);

FUZZ_TARGET(matbin)
{
    arena memory = {0};
    sampler_list samplers;
    bool ok = matbin_parse(input, &memory, &samplers, error);
    for (uint32_t i = 0; ok && i < samplers.count; i++)
        (void)game_package_path(game_package_of(game_stem(samplers.items[i].path).text).text, true);
    arena_free(&memory);
    return ok;
}
