/* A map's layout, with a box placed at each part. */
#include "support/damage.h"

#include "games/elden_ring/format/game_paths.h"
#include "games/elden_ring/format/msb.h"

FUZZ_TARGET(msb);

FUZZ_TARGET(msb)
{
    msb layout = {0};
    bool ok = msb_parse(input, &layout, error);
    for (uint32_t i = 0; ok && i < layout.part_count; i++) {
        const char *model = layout.models[layout.parts[i].model].name;
        (void)game_asset_row(model);
        (void)game_model_path(game_model_stem(model, (map_id){10, 0, 0, 0}).text);
        (void)msb_part_box(&layout.parts[i], &(texsim_box){.max = {1, 2, 3}},
                           (texsim_vec3){0, 0, 0});
    }
    msb_free(&layout);
    return ok;
}
