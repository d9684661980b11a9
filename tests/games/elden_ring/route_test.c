/* Elden Ring routes, alone and in a scene's frame. */
#include "support/files.h"
#include "support/test.h"
#include "support/traces.h"
#include "support/warnings.h"

#include <math.h>
#include <string.h>

#define MAP(area, x, z) ((unsigned)(area) << 24 | (x) << 16 | (z) << 8)
#define CASTLE MAP(10, 0, 0)
#define LOADING_SCREEN UINT32_MAX

/* The tracker puts the castle 1000 m along x, and knows no place for any other dungeon. */
static const char *point(int seconds, unsigned map, int x)
{
    return test_text("{\"timestamp_ms\": %lld, \"map_id\": %u, \"x\": %d, \"y\": 0, \"z\": 0, "
                     "\"global_x\": %d, \"global_y\": 0, \"global_z\": 0}",
                     1700000000000 + seconds * 1000LL, map, x, map == CASTLE ? x + 1000 : x);
}

static const char *route_of(const char *const *points)
{
    const char *list = *points;
    while (*++points)
        list = test_text("%s,\n%s", list, *points);
    return test_text("{\"points\": [%s]}", list);
}

#define ROUTE(...) route_of((const char *const[]){__VA_ARGS__, NULL})

static warning_log heard;

static const char *rows_alone(const char *route)
{
    return imported_rows("route.json", route, (texsim_trace_import){0}, warning_log_start(&heard));
}

/* The scene has one instance, at its origin. */
static const char *rows_in(texsim_placement placement, const char *route)
{
    texsim_error error;
    texsim_scene *scene = texsim_scene_create("elden-ring", NULL, &error);
    const texsim_instance instance = {.name = "i", .draw_param = TEXSIM_NONE, .range = INFINITY};
    assert_ok(scene && texsim_scene_set_placement(scene, &placement, &error) &&
                  texsim_scene_add_model(scene, &(texsim_model){.name = "m"}, &error) &&
                  texsim_scene_add_instance(scene, &instance, &error),
              &error);
    const char *rows = imported_rows("route.json", route, (texsim_trace_import){.scene = scene},
                                     warning_log_start(&heard));
    texsim_scene_free(scene);
    return rows;
}

TEST(tells_tile_crossings_from_jumps_and_loads)
{
    const char *route =
        ROUTE(point(0, MAP(60, 1, 2), 120), point(5, MAP(60, 2, 2), -100),
              point(10, MAP(60, 4, 2), 0), point(15, LOADING_SCREEN, 0),
              point(20, LOADING_SCREEN, 0), point(25, CASTLE, 7), point(30, LOADING_SCREEN, 0));
    assert_string_equal(rows_alone(route),
                        "0,376,0,512,43,\n5,412,0,512,43,\n10,1024,0,512,43,cut\n"
                        "15,1007,0,0,43,load_begin\n25,1007,0,0,43,load_end\n");
    assert_int_equal(heard.count, 0);
    sweep_camera_file(0, route, strlen(route));
}

TEST(without_a_scene_another_area_is_a_cut_and_a_warning)
{
    assert_string_equal(rows_alone(ROUTE(point(0, MAP(61, 0, 0), 1), point(5, MAP(60, 0, 0), 2))),
                        "0,1,0,0,43,\n5,2,0,0,43,cut\n");
    assert_contains(heard.text, "spans areas 61 and 60");
    assert_contains(rows_alone(ROUTE(point(0, MAP(30, 1, 0), 1), point(5, MAP(30, 2, 0), 2))),
                    "cut");
}

TEST(a_scene_drops_other_areas)
{
    const texsim_placement world = {.area = 60, .frame = "world", .in_world = true};
    const char *route =
        ROUTE(point(0, MAP(61, 0, 0), 1), point(5, MAP(60, 0, 0), 2), point(10, MAP(61, 0, 0), 3),
              point(15, MAP(60, 0, 0), 4), point(20, MAP(30, 1, 0), 5));
    assert_string_equal(rows_in(world, route),
                        "5,2,0,0,43,\n10,4,0,0,43,load_begin\n15,4,0,0,43,load_end\n");
    assert_contains(heard.text, "3 of the 5 points are dropped");
    assert_contains(rows_in(world, ROUTE(point(0, MAP(61, 0, 0), 1))), "never enters the scene");
}

TEST(a_dungeon_keeps_its_own_frame)
{
    const texsim_placement castle = {60, "m10_00_00_00", true, {1000, 0, 0}};
    const texsim_placement cave = {.area = 30, .frame = "m30_01_00_00"};
    const char *route = ROUTE(point(0, MAP(60, 4, 0), -30), point(5, CASTLE, 7),
                              point(10, MAP(30, 1, 0), 9), point(15, MAP(30, 2, 0), 9));
    assert_string_equal(rows_in(castle, route), "0,-6,0,0,43,\n5,7,0,0,43,\n");
    assert_string_equal(rows_in(cave, route), "10,9,0,0,43,\n");
}

TEST(warns_when_the_path_never_comes_near)
{
    const texsim_placement unknown = {.area = TEXSIM_NONE};
    rows_in(unknown, ROUTE(point(0, CASTLE, 0)));
    assert_contains(heard.text, "the scene records no area");
    assert_contains(heard.text, "never comes near the scene");
    assert_contains(heard.text, "the path is around 1000,0,0 and the scene around 0,0,0");
    rows_in(unknown, "time,x,y,z\n0,-900,0,0\n60,900,0,0\n");
    assert_int_equal(heard.count, 0);
    rows_in(unknown, "time,x,y,z,event\n0,-900,0,0\n60,900,0,0,cut\n");
    assert_contains(heard.text, "never comes near the scene");
}

TEST(names_the_point_at_fault)
{
    assert_contains(rows_alone("{\"name\": 1}"), "route.json: the JSON has no \"points\"");
    assert_contains(rows_alone(ROUTE(point(0, CASTLE, 0), "{\"timestamp_ms\": 1}")),
                    "route.json: points[1]: \"map_id\" is missing");
    assert_contains(rows_alone(ROUTE(point(5, CASTLE, 0), point(0, CASTLE, 0))), "goes back");
    assert_contains(rows_alone(ROUTE("{\"timestamp_ms\": 1, \"map_id\": 1e10}")), "32-bit");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tells_tile_crossings_from_jumps_and_loads),
        cmocka_unit_test(without_a_scene_another_area_is_a_cut_and_a_warning),
        cmocka_unit_test(a_scene_drops_other_areas),
        cmocka_unit_test(a_dungeon_keeps_its_own_frame),
        cmocka_unit_test(warns_when_the_path_never_comes_near),
        cmocka_unit_test(names_the_point_at_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
