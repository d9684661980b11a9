/* The clipmap's model, on the example scene of numbers alone. */
#include "base/array.h"
#include "base/random.h"
#include "games/forza_horizon/cells.h"
#include "support/damage.h"
#include "support/files.h"
#include "support/test.h"
#include "support/warnings.h"
#include "texsim/sim.h"

#include <math.h>

enum { WRITTEN, STALE, FINEST };

typedef struct drive {
    texsim_scene *scene;
    texsim_options options;
    texsim_sim *sim;
    texsim_summary *summary;
    uint64_t frames;
    double fov;
} drive;

static drive prepare(void)
{
    texsim_error error;
    drive d = {.options = texsim_options_default(), .fov = 43};
    d.scene = texsim_scene_load(source_path("traces/forza-horizon/scene"), NULL, NULL, &error);
    assert_ok(d.scene, &error);
    return d;
}

static const double *step(drive *d, double x, double z)
{
    texsim_error error;
    if (!d->sim)
        d->sim =
            texsim_sim_create(&(texsim_setup){.scene = d->scene, .options = &d->options}, &error);
    texsim_frame frame = {.time = (double)d->frames++ / 60, .camera = {{x, 2, z}, d->fov}};
    assert_ok(d->sim && texsim_sim_step(d->sim, &frame, &error), &error);
    return texsim_sim_counters(d->sim)->columns;
}

static double figure(drive *d, const char *name)
{
    texsim_error error;
    if (!d->summary)
        d->summary = texsim_sim_finish(d->sim, &error);
    assert_ok(d->summary, &error);
    const texsim_figure *found = texsim_summary_find(d->summary, name);
    assert_present(found);
    return found->value;
}

static void finish(drive *d)
{
    texsim_summary_free(d->summary);
    texsim_sim_free(d->sim);
    texsim_scene_free(d->scene);
}

TEST(a_straight_drive_writes_64_tiles_for_each_tile_travelled)
{
    drive d = prepare();
    const double length = 1234.5;
    for (int i = 0; i <= 2000; i++)
        step(&d, -300.3 + length * i / 2000, 17);
    for (int k = 0; k < 7; k++)
        assert_near(figure(&d, test_text("tiles_written.%d", k)), 64 * length / ldexp(0.125, k),
                    64);
    assert_near(figure(&d, "initial_tiles"), 7 * 4096, 0);
    assert_contains(d.summary->sharpness_unmeasured, "drawn from rings");
    assert_near(figure(&d, "stale_frames"), 0, 0);
    assert_true(d.summary->read_bytes > 0 && d.summary->peak_resident_bytes > 7 * 2621440);
    finish(&d);
}

TEST(a_ring_moves_at_half_a_tile_and_only_entering_tiles_are_written)
{
    drive d = prepare();
    assert_near(step(&d, 0, 0)[WRITTEN], 0, 0);
    assert_near(step(&d, 0.0624, -0.0625)[WRITTEN], 0, 0);
    assert_near(step(&d, 0.0625, 0)[WRITTEN], 64, 0);
    assert_near(step(&d, 0, -0.07)[WRITTEN], 127, 0);
    finish(&d);
}

TEST(the_limit_serves_coarse_rings_first_and_the_camera_first_within_one)
{
    drive d = prepare();
    d.options.tiles_per_frame = 4096 + 4;
    assert_near(step(&d, -200, 0)[STALE], 0, 0);
    const double *columns = step(&d, 5000, 5000);
    assert_near(columns[WRITTEN], 4100, 0);
    assert_near(columns[STALE], 7 * 4096 - 4100, 0);
    assert_near(columns[FINEST], 5, 0);
    assert_near(figure(&d, "tiles_written.6"), 4096, 0);
    assert_near(figure(&d, "tiles_written.5"), 4, 0);
    finish(&d);
}

TEST(the_highest_speed_of_the_tile_limit_is_where_ring_0_starts_to_lose_tiles)
{
    for (int percent = 95; percent <= 105; percent += 10) {
        drive d = prepare();
        d.options.tiles_per_frame = 508;
        for (int i = 0; i < 1200; i++)
            step(&d, 30.0 * percent / 100 * i / 60, 0);
        assert_near(figure(&d, "highest_speed.tile_limit"), 30, 1e-9);
        assert_near(figure(&d, "highest_speed.sustained"), 30, 1e-9);
        double entered = 512 * (30.0 * percent / 100 * 1199 / 60);
        double share_written = figure(&d, "tiles_written.0") / entered;
        assert_near(share_written, percent < 100 ? 1 : (30 / 31.5 * 1016 - 504) / 512, 0.002);
        finish(&d);
    }
}

/* A file takes a second. The step west from cell (2, 0) brings two splat maps, eight chain files
 * and eight top files. */
TEST(the_devices_speed_is_a_cell_over_the_costliest_step)
{
    drive d = prepare();
    d.options.device.access_latency = 1;
    d.options.device.workers = 1;
    step(&d, 0, 0);
    assert_near(figure(&d, "highest_speed.device"), 512.0 / (2 + 8 + 8), 0.1);
    assert_true(isnan(figure(&d, "highest_speed.tile_limit")));
    finish(&d);
}

TEST(tiles_wait_for_their_cells_files_and_the_finest_rings_for_top_files)
{
    drive d = prepare();
    d.options.device.access_latency = 0.05;
    step(&d, -400, 200);
    assert_near(step(&d, 1300, 300)[FINEST], 7, 0);
    const double *columns = NULL;
    for (int i = 0; i < 300; i++)
        columns = step(&d, 1300, 300);
    assert_true(columns[FINEST] == 0 && columns[STALE] == 0);
    finish(&d);

    d = prepare();
    d.options.budget = 1;
    columns = step(&d, 200, 200);
    assert_true(columns[FINEST] == 2 && columns[STALE] == 2 * 4096);
    finish(&d);
}

TEST(top_files_are_wanted_at_92_metres_whatever_the_field_of_view)
{
    for (int fov = 20; fov <= 100; fov += 80) {
        drive d = prepare();
        d.fov = fov;
        uint32_t cell = texsim_scene_find_instance(d.scene, "cell_1_0");
        step(&d, 512 - 92.01, 200);
        assert_int_equal(texsim_sim_instance(d.sim, cell).level, TEXSIM_LOW);
        step(&d, 512 - 91.99, 200);
        assert_int_equal(texsim_sim_instance(d.sim, cell).level, TEXSIM_FULL);
        finish(&d);
    }
}

TEST(a_tile_stays_valid_exactly_while_its_ring_holds_it)
{
    rng r = {11};
    for (int trial = 0; trial < 200; trial++) {
        ring before = {.corner = {random_below(&r, 9), -(int64_t)random_below(&r, 9)}};
        for (size_t row = 0; row < RING_TILES; row++)
            before.stale.rows[row] = random_bits(&r);
        ring after = before;
        ring_move(&after, (grid_point){(int64_t)random_below(&r, 150) - 70,
                                       (int64_t)random_below(&r, 150) - 80});
        for (int64_t i = 0; i < RING_TILES * RING_TILES; i++) {
            grid_point tile = {after.corner.x + i % RING_TILES, after.corner.z + i / RING_TILES};
            assert_true(ring_is_valid(&after, tile) == ring_is_valid(&before, tile));
        }
    }
}

TEST(an_instance_must_be_a_cell_of_its_own)
{
    texsim_instance off_grid = cell_instance("extra", 0, (grid_point){9, 9});
    texsim_instance near_sighted = off_grid;
    off_grid.box.max.z += 1;
    near_sighted.range = 100;
    const texsim_instance rows[] = {off_grid, cell_instance("extra", 0, (grid_point){-1, 0}),
                                    near_sighted};
    const char *const words[] = {"\"extra\" is not a cell", "\"cell_-1_0\" and \"extra\"",
                                 "reaches 368 m"};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        drive d = prepare();
        texsim_error error;
        warning_log log;
        assert_ok(texsim_scene_add_instance(d.scene, &rows[i], &error), &error);
        d.sim = texsim_sim_create(
            &(texsim_setup){.scene = d.scene, .monitor = warning_log_start(&log)}, &error);
        assert_contains(d.sim ? log.text : error.message, words[i]);
        finish(&d);
    }
}

static bool replay_one_frame(void *scene, texsim_error *error)
{
    texsim_sim *sim = texsim_sim_create(&(texsim_setup){.scene = scene}, error);
    texsim_summary *summary = NULL;
    if (sim && texsim_sim_step(sim, &(texsim_frame){.camera.fov_y = 43}, error))
        summary = texsim_sim_finish(sim, error);
    bool ok = summary != NULL;
    texsim_summary_free(summary);
    texsim_sim_free(sim);
    return ok;
}

TEST(every_allocation_may_fail)
{
    drive d = prepare();
    sweep_allocations(replay_one_frame, d.scene);
    finish(&d);
}

TEST(a_cut_is_complete_only_once_no_tile_is_stale)
{
    drive d = prepare();
    texsim_error error;
    assert_ok(texsim_options_set(&d.options, "device", "instant", &error), &error);
    d.options.tiles_per_frame = 4096;
    step(&d, 0, 0);
    texsim_event cut = {.kind = TEXSIM_EVENT_CUT, .time = 1.0 / 60};
    texsim_frame frame = {.time = (double)d.frames++ / 60,
                          .camera = {{1024, 2, 0}, d.fov},
                          .events = &cut,
                          .event_count = 1};
    assert_ok(texsim_sim_step(d.sim, &frame, &error), &error);
    while (step(&d, 1024, 0)[STALE] > 0)
        continue;
    /* One ring a frame, from the frame of the cut on. */
    assert_near(figure(&d, "stale_frames"), 6, 0);
    const texsim_settle *settle = &d.summary->settles[d.summary->settle_count - 1];
    assert_string_equal(settle->after, "cut");
    assert_near(settle->seconds, 0, 1e-9);
    assert_near(settle->complete_seconds, 6.0 / 60, 1e-9);
    finish(&d);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_straight_drive_writes_64_tiles_for_each_tile_travelled),
        cmocka_unit_test(a_ring_moves_at_half_a_tile_and_only_entering_tiles_are_written),
        cmocka_unit_test(the_limit_serves_coarse_rings_first_and_the_camera_first_within_one),
        cmocka_unit_test(the_highest_speed_of_the_tile_limit_is_where_ring_0_starts_to_lose_tiles),
        cmocka_unit_test(the_devices_speed_is_a_cell_over_the_costliest_step),
        cmocka_unit_test(tiles_wait_for_their_cells_files_and_the_finest_rings_for_top_files),
        cmocka_unit_test(top_files_are_wanted_at_92_metres_whatever_the_field_of_view),
        cmocka_unit_test(a_tile_stays_valid_exactly_while_its_ring_holds_it),
        cmocka_unit_test(an_instance_must_be_a_cell_of_its_own),
        cmocka_unit_test(every_allocation_may_fail),
        cmocka_unit_test(a_cut_is_complete_only_once_no_tile_is_stale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
