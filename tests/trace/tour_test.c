/* Tours of scenes of every size. */
#include "base/random.h"
#include "support/damage.h"
#include "support/files.h"
#include "support/test.h"
#include "support/traces.h"

#include <math.h>

static void add(texsim_scene *scene, double x, double y, double z)
{
    texsim_error error;
    const texsim_instance instance = {.name = test_text("%u", scene->instance_count),
                                      .draw_param = TEXSIM_NONE,
                                      .box = {{x - 1, y - 1, z - 1}, {x + 1, y + 1, z + 1}},
                                      .range = INFINITY};
    assert_ok(texsim_scene_add_instance(scene, &instance, &error), &error);
}

static double ground(double x, double z)
{
    return 40 * sin(x / 150) + 40 * cos(z / 200);
}

static texsim_scene *hills(int count, double side)
{
    texsim_error error;
    texsim_scene *scene = texsim_scene_create("elden-ring", NULL, &error);
    assert_ok(scene && texsim_scene_add_model(scene, &(texsim_model){.name = "m"}, &error), &error);
    rng r = {7};
    for (int i = 0; i < count; i++) {
        double x = random_between(&r, 0, side);
        double z = random_between(&r, 0, side);
        add(scene, x, ground(x, z), z);
    }
    return scene;
}

static texsim_trace *tour_of(const texsim_scene *scene, double duration)
{
    texsim_error error;
    texsim_trace *trace = texsim_tour_create(scene, &(texsim_tour){.duration = duration}, &error);
    assert_ok(trace, &error);
    return trace;
}

static double length_of(const texsim_trace *trace)
{
    double metres = 0;
    for (size_t i = 1; i < trace->row_count; i++)
        if (!trace->rows[i].event_count)
            metres +=
                texsim_distance(trace->rows[i - 1].camera.position, trace->rows[i].camera.position);
    return metres;
}

TEST(rides_over_a_whole_world_along_the_ground)
{
    enum { SIDE = 3000, SQUARES = 5 };
    texsim_scene *scene = hills(20000, SIDE);
    texsim_trace *trace = tour_of(scene, 3600);
    assert_near(trace->rows[trace->row_count - 1].time, 3600, 0);
    assert_near(length_of(trace), 36000, 36000 * 0.01);
    assert_true(trace->row_count > 36000 / 50);
    bool visited[SQUARES * SQUARES] = {false};
    for (size_t i = 0; i < trace->row_count; i++) {
        texsim_vec3 at = trace->rows[i].camera.position;
        assert_near(at.y, ground(at.x, at.z), 15);
        visited[(int)(at.x * SQUARES / SIDE) * SQUARES + (int)(at.z * SQUARES / SIDE)] = true;
    }
    for (int i = 0; i < SQUARES * SQUARES; i++)
        assert_true(visited[i]);
    texsim_trace_free(trace);
    texsim_scene_free(scene);
}

TEST(runs_once_through_a_dungeon_and_ignores_a_stray)
{
    texsim_scene *scene = hills(3000, 150);
    add(scene, 1000, 0, 1000);
    texsim_trace *trace = tour_of(scene, 0);
    double seconds = trace->rows[trace->row_count - 1].time;
    assert_true(seconds > 100 && seconds < 600);
    assert_near(length_of(trace), 5 * seconds, 0.01);
    for (size_t i = 0; i < trace->row_count; i++)
        assert_true(trace->rows[i].camera.position.x <= 150);
    texsim_trace_free(trace);
    texsim_scene_free(scene);
}

TEST(cuts_across_empty_space_and_turns_round)
{
    texsim_scene *scene = hills(0, 0);
    add(scene, 0, 0, 0);
    add(scene, 0, 0, 100);
    add(scene, 0, 0, 9e8);
    texsim_trace *trace = tour_of(scene, 28);
    assert_string_equal(trace_rows_text(trace),
                        "0,0,1.7,0,43,\n10,0,1.7,100,43,\n13,0,1.7,900000000,43,cut\n"
                        "16,0,1.7,100,43,cut\n26,0,1.7,0,43,\n28,0,1.7,20,43,\n");
    texsim_trace_free(trace);
    texsim_scene_free(scene);
}

static bool make_tour(void *scene, texsim_error *error)
{
    texsim_trace *trace = texsim_tour_create(scene, NULL, error);
    texsim_trace_free(trace);
    return trace != NULL;
}

TEST(approaches_a_lone_instance_and_refuses_none)
{
    texsim_error error;
    texsim_scene *scene = hills(0, 0);
    assert_refused(make_tour(scene, &error), &error, "nothing to tour");
    add(scene, 5, 0, 0);
    texsim_trace *trace = tour_of(scene, 0);
    assert_string_equal(trace_rows_text(trace), "0,5,1.7,-60,43,\n12,5,1.7,0,43,\n");
    texsim_trace_free(trace);
    assert_refused(texsim_tour_create(scene, &(texsim_tour){.duration = 1e9}, &error), &error,
                   "at most 604800");
    assert_refused(texsim_tour_create(scene, &(texsim_tour){.speed = 201}, &error), &error,
                   "--speed");
    sweep_allocations(make_tour, scene);
    texsim_scene_free(scene);
}

static double distance_to_nearest(const texsim_scene *scene, texsim_vec3 point)
{
    double nearest = INFINITY;
    for (uint32_t i = 0; i < scene->instance_count; i++)
        nearest = fmin(nearest, texsim_box_distance(&scene->instances[i].box, point));
    return nearest;
}

/* Islands 400 m across, in a sea 7 km across. */
static texsim_scene *islands(void)
{
    texsim_scene *scene = hills(0, 0);
    rng r = {3};
    for (int island = 0; island < 36; island++) {
        int column = island % 6, row = island / 6;
        for (int i = 0; i < 300; i++)
            add(scene, column * 1300 + random_between(&r, 0, 400), 0,
                row * 1300 + random_between(&r, 0, 400));
    }
    return scene;
}

TEST(keeps_off_the_sea)
{
    texsim_scene *scene = islands();
    texsim_trace *trace = tour_of(scene, 0);
    assert_true(length_of(trace) > 1500);
    texsim_error error;
    texsim_frames *frames = texsim_frames_create(trace, 1, &error);
    assert_ok(frames, &error);
    for (texsim_frame frame; texsim_frames_next(frames, &frame);)
        assert_true(distance_to_nearest(scene, frame.camera.position) < 50);
    texsim_frames_free(frames);
    texsim_trace_free(trace);
    texsim_scene_free(scene);
}

static texsim_vec3 add_textured(texsim_scene *scene, texsim_vec3 at, uint64_t bytes)
{
    texsim_error error;
    const char *name = test_text("textured %u", scene->asset_count);
    texsim_slot slot = {.asset = scene->asset_count};
    texsim_instance instance = {name, scene->model_count, TEXSIM_NONE, {at, at}, at, INFINITY};
    assert_ok(texsim_scene_add_asset(
                  scene, &(texsim_asset){.name = name, .forms[TEXSIM_LOW].bytes = bytes}, &error) &&
                  texsim_scene_add_model(scene, &(texsim_model){name, &slot, 1}, &error) &&
                  texsim_scene_add_instance(scene, &instance, &error),
              &error);
    return at;
}

static bool visits(const texsim_trace *trace, texsim_vec3 place)
{
    for (size_t i = 0; i < trace->row_count; i++)
        if (texsim_distance(trace->rows[i].camera.position, place) < 35)
            return true;
    return false;
}

TEST(visits_the_few_instances_that_have_textures_and_the_largest_first)
{
    texsim_scene *scene = islands();
    texsim_vec3 places[20];
    for (size_t i = 0; i < 20; i++) /* each pair is on two floors of one place */
        places[i] = add_textured(
            scene, (texsim_vec3){(double)(i - i % 2) * 350, (double)(i % 2) * 200, 800},
            i == 13 ? 1000000 : 1000);
    texsim_error error;
    assert_ok(texsim_scene_set_asset_mod(scene, 17, "a mod", &error), &error);
    texsim_trace *whole = tour_of(scene, 0), *brief = tour_of(scene, 40);
    for (size_t i = 0; i < 20; i++)
        assert_true(visits(whole, places[i]));
    assert_true(visits(brief, places[13]) && visits(brief, places[17]));
    sweep_allocations(make_tour, scene);
    texsim_trace_free(whole);
    texsim_trace_free(brief);
    texsim_scene_free(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rides_over_a_whole_world_along_the_ground),
        cmocka_unit_test(runs_once_through_a_dungeon_and_ignores_a_stray),
        cmocka_unit_test(cuts_across_empty_space_and_turns_round),
        cmocka_unit_test(approaches_a_lone_instance_and_refuses_none),
        cmocka_unit_test(keeps_off_the_sea),
        cmocka_unit_test(visits_the_few_instances_that_have_textures_and_the_largest_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
