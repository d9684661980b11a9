/* Forza Horizon's commands, as a user runs them. */
#include "io/file.h"
#include "io/json.h"
#include "support/files.h"
#include "support/ground.h"
#include "support/program.h"
#include "support/test.h"
#include "support/textures.h"

static const char *short_drive(void)
{
    return scratch_write_text("drive.csv", "time,x,y,z\n0,20,2,-3\n0.2,22,2,-3\n");
}

static json_t *modelled_part(program_result run, double *composited)
{
    assert_status(run, 0);
    texsim_error error;
    json_t *summary = json_parse(span_of_text(run.out), &error);
    assert_ok(summary, &error);
    *composited = json_number_value(
        json_object_get(json_object_get(summary, "measured"), "composited_tiles"));
    json_object_del(summary, "measured");
    json_object_del(summary, "command");
    return summary;
}

TEST(an_imported_scene_replays_alike_with_and_without_compositing)
{
    const char *scene = scratch_path("imported");
    program_result run = RUN_TEXSIM("import", "forza-horizon", ground_install("game", GROUND_SOUND),
                                    "--season", "summer", "--out", scene);
    assert_status(run, 0);
    assert_contains(run.out, "never tested on a file");
    double none, all;
    json_t *a = modelled_part(
        RUN_TEXSIM("replay", scene, short_drive(), "--json", "--decode", "none", "--threads", "1"),
        &none);
    json_t *b = modelled_part(
        RUN_TEXSIM("replay", scene, short_drive(), "--json", "--decode", "all", "--threads", "3"),
        &all);
    assert_true(json_equal(a, b) && none == 0 && all > 0);
    assert_int_equal(json_array_size(json_object_get(a, "tiles_written")), 7);
    json_decref(a);
    json_decref(b);
}

static rgba pixel_of(const char *name, uint32_t x, uint32_t y)
{
    image picture = read_png(scratch_path(name));
    rgba pixel = *image_at(&picture, x, y);
    image_free(&picture);
    return pixel;
}

TEST(the_rings_are_drawn_at_the_time_asked_for)
{
    const char *scene = ground_scene("rings"), *out = scratch_path("run");
    assert_status(RUN_TEXSIM("replay", scene, short_drive(), "--out", out, "--rings-png", "0.1",
                             "--decode", "none"),
                  0);
    /* The camera is at (21, -3), and the ground turns from red to blue at x = 24. */
    assert_int_equal(pixel_of("run/ground-32m.png", 512 + 2 * 32, 100).b, 0);
    assert_int_equal(pixel_of("run/ring-2.png", 1024 + 4 * 64, 200).b, 255);

    program_result run = RUN_TEXSIM("replay", scene, short_drive(), "--out", out, "--rings-png",
                                    "9", "--decode", "none");
    assert_status(run, 2);
    assert_contains(run.err, "no frame at 9 s; give a time from 0 to 0.2");
    run =
        RUN_TEXSIM("replay", source_path("traces/forza-horizon/scene"),
                   source_path("traces/forza-horizon/trace.csv"), "--out", out, "--rings-png", "1");
    assert_status(run, 2);
    assert_contains(run.err, "no splat map's file");
}

TEST(inspect_draws_with_north_at_the_top)
{
    const char *map =
        scratch_write("autoterrain_x-1023_z2046_summer.mtxmoddxt", ground_splat_map());
    program_result run = RUN_TEXSIM("inspect", map, "--json", "--png", scratch_path("png"));
    assert_status(run, 0);
    assert_contains(run.out, "\"min_z\": 1024");
    assert_contains(run.out, "\"with_9_or_more\": 1");
    assert_int_equal(pixel_of("png/modulate.png", 0, 0).r, 0);
    assert_int_equal(pixel_of("png/weights_1.png", 0, 1023).r, 255);
    assert_int_equal(pixel_of("png/weights_1.png", 0, 0).r, 0);

    run = RUN_TEXSIM("inspect", scratch_write("one_top.dxt", ground_top_file()), "--png",
                     scratch_path("layer"));
    assert_contains(run.out, "red.dxt");
    assert_int_equal(pixel_of("layer/record_1.png", 0, 0).r, 247);

    run = RUN_TEXSIM("inspect", test_text("%s/Media/tracks/brio/GeoChunk0.minizip",
                                          ground_install("game", GROUND_SOUND)));
    assert_status(run, 0);
    assert_contains(run.out, "two_chain.dxt");
}

TEST(pictures_of_an_earlier_replay_go_and_a_users_own_stay)
{
    const char *scene = ground_scene("rings"), *out = scratch_path("again");
    const char *picture = scratch_write_text("again/ground.png", "mine");
    assert_status(RUN_TEXSIM("replay", scene, short_drive(), "--out", out, "--decode", "none"), 0);
    assert_string_equal(read_text(picture), "mine");

    /* At 7 frames a second, the trace ends after its last frame. */
    assert_status(RUN_TEXSIM("replay", scene, short_drive(), "--out", out, "--decode", "none",
                             "--fps", "7", "--rings-png", "0.2", "--perfetto"),
                  0);
    assert_true(span_starts_with(read_bytes(picture), "\x89PNG", 4));
    assert_status(RUN_TEXSIM("replay", scene, short_drive(), "--out", out, "--decode", "none"), 0);
    assert_int_equal(file_examine(picture).kind, FILE_ABSENT);
    assert_int_equal(file_examine(scratch_path("again/ring-6.png")).kind, FILE_ABSENT);
    assert_int_equal(file_examine(scratch_path("again/perfetto.json")).kind, FILE_ABSENT);
}

TEST(a_sweep_judges_the_ground_by_its_stale_frames)
{
    program_result run = RUN_TEXSIM("sweep", ground_scene("rings"), short_drive(), "--vary",
                                    "tiles-per-frame=10,unlimited", "--out", scratch_path("swept"));
    assert_status(run, 0);
    assert_contains(run.out, "stale frames\n  10 ");
    assert_contains(run.out, " 12\n* unlimited ");
}

TEST(a_narrow_view_is_no_memory_pressure)
{
    const char *trace = scratch_write_text("narrow.csv", "time,x,y,z,fov_y\n0,-95,2,100,20\n");
    program_result run =
        RUN_TEXSIM("explain", ground_scene("rings"), trace, "--near", "100,0,100", "--at", "0");
    assert_status(run, 0);
    assert_contains(run.out, "inside the band: d is 95 m, and from 92 to 102 m");
    assert_contains(run.out, "stale_tiles 0, finest_ring 0");
}

TEST(one_entry_of_an_archive_is_drawn_and_unpacked)
{
    const char *archive =
        test_text("%s/Media/tracks/brio/GeoChunk0.minizip", ground_install("game", GROUND_SOUND));
    const char *raw = scratch_path("entry.bin"), *png = scratch_path("entry");
    program_result run = RUN_TEXSIM("inspect", archive, "--png", png);
    assert_status(run, 2);
    assert_contains(run.err, "name one with --only");
    assert_contains(RUN_TEXSIM("inspect", archive, "--only", "nothing").err, "no name matches");

    assert_status(
        RUN_TEXSIM("inspect", archive, "--only", "*_x0_z0_summer.*", "--png", png, "--raw", raw),
        0);
    assert_int_equal(pixel_of("entry/weights_1.png", 0, 1023).r, 255);
    assert_int_equal(read_bytes(raw).size, ground_splat_map().size);
    assert_memory_equal(read_bytes(raw).data, ground_splat_map().data, ground_splat_map().size);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_imported_scene_replays_alike_with_and_without_compositing),
        cmocka_unit_test(the_rings_are_drawn_at_the_time_asked_for),
        cmocka_unit_test(inspect_draws_with_north_at_the_top),
        cmocka_unit_test(pictures_of_an_earlier_replay_go_and_a_users_own_stay),
        cmocka_unit_test(a_sweep_judges_the_ground_by_its_stale_frames),
        cmocka_unit_test(a_narrow_view_is_no_memory_pressure),
        cmocka_unit_test(one_entry_of_an_archive_is_drawn_and_unpacked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
