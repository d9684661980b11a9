/* Real tiles of a small ground, and the pictures of them. */
#include "base/random.h"
#include "games/forza_horizon/compositing/sampler.h"
#include "games/forza_horizon/pictures.h"
#include "support/damage.h"
#include "support/files.h"
#include "support/ground.h"
#include "support/test.h"
#include "support/warnings.h"

#include <math.h>
#include <stdlib.h>

#define RED(level) ((uint32_t)(level) << 11)
#define BLUE 31U

typedef struct world {
    texsim_scene *scene;
    cell_index cells;
} world;

static world small;

static int load_world(void **state)
{
    (void)state;
    texsim_error error;
    small.scene = texsim_scene_load(ground_scene("small"), NULL, NULL, &error);
    return small.scene && cell_index_build(small.scene, &small.cells, &error) ? 0 : 1;
}

static int free_world(void **state)
{
    (void)state;
    free(small.cells.cells);
    texsim_scene_free(small.scene);
    return 0;
}

/* The first colour of the block that holds a place. */
static uint32_t colour_at(const texsim_options *options, uint32_t number, double x, double z)
{
    texsim_error error;
    ground_files *files = ground_files_create(small.scene, &small.cells, true, NULL, &error);
    sampler *memory = calloc(1, sizeof *memory);
    assert_present(memory);
    assert_ok(files && ground_files_load(files, (grid_point){0, 0}, &error), &error);
    double metres = ring_tile_metres(number) / SHADER_BLOCKS;
    grid_point block = {(int64_t)floor(x / metres), (int64_t)floor(z / metres)};
    const shader_tile *tile = sampler_prepare(
        memory, files, options, (ring_tile){number, grid_square_of(block, SHADER_BLOCKS)});
    assert_present(tile);
    shader_output output;
    shader_run_scalar(tile, &output);
    free(memory);
    ground_files_free(files);
    return output.blocks[block.z % SHADER_BLOCKS][block.x % SHADER_BLOCKS].colours & 0xFFFF;
}

TEST(a_tile_has_the_record_of_its_ring_and_the_layers_of_its_place)
{
    texsim_options options = texsim_options_default();
    for (uint32_t number = 0; number < RING_COUNT; number++)
        assert_int_equal(colour_at(&options, number, 5, 20), RED(31 - number));
    assert_int_equal(colour_at(&options, 0, 15.99, 15.99), BLUE);
    assert_int_equal(colour_at(&options, 0, 23.7, 5), RED(31));
    assert_int_equal(colour_at(&options, 0, 24.3, 5), BLUE);
    assert_int_equal(colour_at(&options, 6, 40, 5), BLUE);
}

/* A quarter of the way from the last red texel's centre to the first blue one's. */
TEST(weights_are_filtered_and_heights_sharpen_the_blend)
{
    texsim_options options = texsim_options_default();
    assert_in_range(colour_at(&options, 0, 23.875, 5) & BLUE, 8, 9);
    options.sharpness = 0.9;
    assert_int_equal(colour_at(&options, 0, 23.875, 5), BLUE);
}

TEST(the_modulate_map_starts_in_the_north_west_in_every_mode)
{
    texsim_options options = texsim_options_default();
    for (options.modulate = 0; options.modulate <= TEXSIM_MODULATE_CORNERS; options.modulate++) {
        assert_int_equal(colour_at(&options, 6, 510, 511.5), RED(25));
        assert_in_range(colour_at(&options, 6, 0.5, 511.5), 0, RED(24));
        assert_int_equal(colour_at(&options, 6, 0.5, 20), RED(25));
    }
}

static void place_rings(ring rings[RING_COUNT], double x, double z)
{
    for (uint32_t k = 0; k < RING_COUNT; k++)
        rings[k] = (ring){.number = k, .corner = ring_corner_for(k, (texsim_vec3){x, 0, z})};
}

static compositor *start(const texsim_options *options)
{
    texsim_error error;
    compositor *c = compositor_create(small.scene, &small.cells, options, NULL, &error);
    assert_ok(c, &error);
    return c;
}

static void follow(compositor *c, const ring rings[RING_COUNT])
{
    texsim_error error;
    assert_ok(compositor_follow(c, rings, &error), &error);
}

/* The path wanders over the noisy cell's edge, leaves tiles waiting, and once jumps so far that
 * other cells take these ones' places. */
TEST(after_any_path_the_rings_equal_those_built_from_scratch)
{
    texsim_options options = texsim_options_default(), one_thread = options;
    options.threads = 3;
    one_thread.threads = 1;
    options.modulate = one_thread.modulate = TEXSIM_MODULATE_CORNERS;
    compositor *driven = start(&options), *fresh = start(&one_thread);
    ring rings[RING_COUNT];
    rng r = {5};
    double x = 0, z = -2;
    for (int i = 0; i < 24; i++) {
        x += random_between(&r, -1, 1);
        z += random_between(&r, -1, 1);
        place_rings(rings, i == 1 ? x + 2048 : x, z);
        for (size_t row = 0; i < 3 && row < RING_TILES; row++)
            for (size_t k = 0; k < RING_COUNT; k++)
                rings[k].stale.rows[row] = random_bits(&r);
        follow(driven, rings);
    }
    follow(fresh, rings);
    assert_true(compositor_work_done(fresh).tiles > 8000);
    assert_memory_equal(compositor_clipmap(driven)->tiles, compositor_clipmap(fresh)->tiles,
                        sizeof compositor_clipmap(fresh)->tiles);
    compositor_free(driven);
    compositor_free(fresh);
}

static int widened(int level)
{
    return level << 3 | level >> 2;
}

TEST(the_ground_takes_the_finest_ring_and_fades_into_the_next)
{
    texsim_options options = texsim_options_default();
    compositor *c = start(&options);
    ring rings[RING_COUNT];
    place_rings(rings, 200, 200);
    for (size_t k = 3; k < RING_COUNT; k++)
        rings[k].stale = ring_empty(0).stale;
    rings[0].stale.rows[40] = rings[2].stale.rows[63] = UINT64_MAX;
    follow(c, rings);

    /* 32 pixels a metre, with ring 0's edge 128 from the centre. */
    image picture;
    texsim_error error;
    assert_ok(clipmap_draw_ground(compositor_clipmap(c), 2, &picture, &error), &error);
    assert_int_equal(image_at(&picture, 512 + 120, 512)->r, widened(31));
    assert_in_range(image_at(&picture, 512 + 124, 512)->r, widened(30) + 3, widened(31) - 3);
    assert_int_equal(image_at(&picture, 512 + 128, 512)->r, widened(30));
    assert_int_equal(image_at(&picture, 512, 512 - 34)->r, widened(30));
    assert_int_equal(image_at(&picture, 0, 1023)->r, widened(29));
    assert_int_equal(image_at(&picture, 512, 0)->a, 0);
    image_free(&picture);

    assert_ok(clipmap_draw_ring(compositor_clipmap(c), 2, &picture, &error), &error);
    assert_int_equal(image_at(&picture, 0, 31)->a, 0);
    assert_int_equal(image_at(&picture, 0, 32)->r, widened(29));
    image_free(&picture);
    compositor_free(c);
}

TEST(a_file_that_cannot_be_read_is_warned_of_once)
{
    texsim_error error;
    warning_log log;
    texsim_scene *scene =
        texsim_scene_load(small.scene->directory, scratch_path("small/scene"), NULL, &error);
    assert_ok(scene, &error);
    ground_files *files =
        ground_files_create(scene, &small.cells, false, warning_log_start(&log), &error);
    for (int64_t x = 0; x < 12; x += 4)
        assert_ok(files && ground_files_load(files, (grid_point){x % 8, 0}, &error), &error);
    assert_null(ground_files_cell(files, (grid_point){0, 0}));
    assert_int_equal(log.count, 1);
    assert_contains(log.text, "autoterrain_x0_z0_summer");
    ground_files_free(files);
    texsim_scene_free(scene);
}

static bool composite_one_tile(void *context, texsim_error *error)
{
    ring rings[RING_COUNT];
    for (uint32_t k = 0; k < RING_COUNT; k++)
        rings[k] = ring_empty(k);
    rings[0].stale.rows[0] <<= 1;
    compositor *c = compositor_create(small.scene, &small.cells, context, NULL, error);
    bool ok = c && compositor_follow(c, rings, error);
    compositor_free(c);
    return ok;
}

TEST(every_allocation_may_fail)
{
    texsim_options options = texsim_options_default();
    options.threads = 1;
    options.sharpness = 0.5;
    sweep_allocations(composite_one_tile, &options);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tile_has_the_record_of_its_ring_and_the_layers_of_its_place),
        cmocka_unit_test(weights_are_filtered_and_heights_sharpen_the_blend),
        cmocka_unit_test(the_modulate_map_starts_in_the_north_west_in_every_mode),
        cmocka_unit_test(after_any_path_the_rings_equal_those_built_from_scratch),
        cmocka_unit_test(the_ground_takes_the_finest_ring_and_fades_into_the_next),
        cmocka_unit_test(a_file_that_cannot_be_read_is_warned_of_once),
        cmocka_unit_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, load_world, free_world);
}
