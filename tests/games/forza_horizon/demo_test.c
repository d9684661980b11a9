/* The demo's countryside. */
#include "games/forza_horizon/demo/landscape.h"
#include "support/test.h"

#include <string.h>

enum { AREA = SPLAT_FINE_SIDE * SPLAT_FINE_SIDE };

/* A layer's weight on the eastern or western edge of a decoded tile. */
static float edge_weight(const splat_tile *tile, const float *weights, int layer, uint32_t row,
                         bool east)
{
    const uint8_t *listed = memchr(tile->layers.data, layer, tile->layers.size);
    if (!listed)
        return 0;
    size_t line = (size_t)(listed - tile->layers.data) * tile->side + row;
    return weights[line * tile->side + (east ? tile->side - 1 : 0)];
}

static void assert_edge_shared(const splat_tile *west, const splat_tile *east)
{
    static float weights[2][LAND_COVERS * AREA];
    splat_tile_weights(west, weights[0]);
    splat_tile_weights(east, weights[1]);
    /* A block has four levels, so each side is off by at most a sixth of its range. */
    for (int layer = 0; west->side == east->side && layer < LAND_COVERS; layer++)
        for (uint32_t row = 0; row < west->side; row++)
            assert_near(edge_weight(west, weights[0], layer, row, true),
                        edge_weight(east, weights[1], layer, row, false), 1 / 3.0);
}

TEST(a_cell_has_tiles_for_every_shader_and_neighbours_share_their_edges)
{
    splat_layer layers[LAND_COVERS];
    for (size_t i = 0; i < LAND_COVERS; i++)
        layers[i] = (splat_layer){{"d", "n", "r", "h"}};
    buffer file = {0};
    splat_map map;
    texsim_error error;
    assert_ok(land_write_splat(-1, 0, layers, &file, &error), &error);
    assert_ok(splat_parse(buffer_span(&file), &map, &error), &error);
    size_t by_shader[4] = {0};
    for (uint32_t i = 0; i < SPLAT_TILES * SPLAT_TILES; i++) {
        size_t count = map.tiles[i].layers.size;
        by_shader[(count > 1) + (count > 4) + (count > 8)]++;
        if (i % SPLAT_TILES > 0)
            assert_edge_shared(&map.tiles[i - 1], &map.tiles[i]);
    }
    for (size_t i = 0; i < 4; i++)
        assert_int_not_equal(by_shader[i], 0);
    splat_free(&map);
    buffer_free(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cell_has_tiles_for_every_shader_and_neighbours_share_their_edges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
