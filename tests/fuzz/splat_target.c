/* A splat map without its modulate map, which is half a megabyte that any bytes would do for. */
#include "base/array.h"
#include "games/forza_horizon/format/splat.h"
#include "support/damage.h"

#include <stdlib.h>
#include <string.h>

FUZZ_TARGET(splat);

static bool decode_tiles(const splat_map *map, texsim_error *error)
{
    for (uint32_t i = 0; i < SPLAT_TILES * SPLAT_TILES; i++) {
        const splat_tile *tile = &map->tiles[i];
        if (i > 0 && tile->layers.size == 1)
            continue;
        float *weights =
            array_new(tile->layers.size * tile->side * tile->side, sizeof *weights, error);
        if (!weights)
            return false;
        splat_tile_weights(tile, weights);
        free(weights);
    }
    return true;
}

FUZZ_TARGET(splat)
{
    uint8_t *file = array_new(input.size + SPLAT_MODULATE_BYTES, 1, error);
    if (!file)
        return false;
    if (input.size > 0)
        memcpy(file, input.data, input.size);
    splat_name name;
    splat_name_parse((const char *)file, &name);
    splat_map map;
    bool ok = splat_parse((byte_span){file, input.size + SPLAT_MODULATE_BYTES}, &map, error) &&
              decode_tiles(&map, error);
    splat_free(&map);
    free(file);
    return ok;
}
