/* A scene's named points, and tours through them. */
#include "scene/landmarks.h"

#include "support/allocation.h"
#include "support/files.h"
#include "support/stage.h"
#include "support/test.h"
#include "support/traces.h"

#include <math.h>
#include <stdlib.h>

static texsim_error error;
static const char *saved;

static texsim_scene *named_scene(void)
{
    static const texsim_landmark landmarks[] = {
        {"Gate", {0, 0, 0}},       {"Gate, Inner", {20, 0, 0}}, {"Well", {400, 0, 0}},
        {"Cave", {0, -100, 0}},    {"Well", {30, 0, 0}},        {"=Old Mill", {50, 0, 0}},
        {"New Mill", {9000, 0, 0}}};
    stage *s = stage_open("elden-ring");
    STAGE_INSTANCE(s, 1, TEXSIM_NONE, stage_asset(s, 1, 2, TEXSIM_PIN_NONE));
    assert_ok(texsim_scene_set_landmarks(s->scene, landmarks, COUNT_OF(landmarks), &error), &error);
    return s->scene;
}

/* The x of each stop; NULL on failure. */
static const char *route_of(const texsim_scene *scene, const char *names)
{
    landmark_route route = {0};
    const char *list = scene_route_via(scene, names, &route, &error) ? "" : NULL;
    for (size_t i = 0; list && i < route.count; i++)
        list = test_text("%s%g ", list, route.items[i]->position.x);
    free(route.items);
    return list;
}

TEST(names_a_position_in_three_dimensions)
{
    const texsim_scene *scene = named_scene();
    assert_string_equal(scene_landmark_near(scene, (texsim_vec3){1, -40, 0}), "Gate");
    assert_string_equal(scene_landmark_near(scene, (texsim_vec3){1, -60, 0}), "Cave");
    assert_null(scene_landmark_near(scene, (texsim_vec3){0, 0, 2000}));
}

TEST(reads_a_list_of_names_as_people_type_it)
{
    const texsim_scene *scene = named_scene();
    assert_string_equal(route_of(scene, "gate, inner , GATE,well,old,"), "20 0 30 50 ");
    assert_string_equal(route_of(scene, "Well"), "400 ");
    assert_refused(route_of(scene, "Mill"), &error, "give one of =Old Mill, New Mill");
    assert_refused(route_of(scene, "Gate,Moat"), &error, "\"Moat\" names no place");
    assert_refused(route_of(scene, " ,"), &error, "names no place");
    assert_refused(route_of(stage_open("elden-ring")->scene, "Gate"), &error, "no named places");
}

static bool load_and_tour(void *rows, texsim_error *failure)
{
    texsim_scene *scene = texsim_scene_load(saved, NULL, NULL, failure);
    texsim_tour options = {.via = "Gate, Inner,=Old Mill,Gate,New Mill"};
    texsim_trace *trace = scene ? texsim_tour_create(scene, &options, failure) : NULL;
    if (trace && rows)
        *(const char **)rows = trace_rows_text(trace);
    texsim_trace_free(trace);
    texsim_scene_free(scene);
    return trace != NULL;
}

TEST(a_saved_scene_keeps_them_for_a_tour)
{
    texsim_scene *scene = named_scene();
    const char *rows = NULL;
    saved = scratch_path("scene");
    assert_ok(texsim_scene_save(scene, saved, &error), &error);
    assert_ok(load_and_tour(&rows, &error), &error);
    assert_string_equal(rows, "0,20,1.7,0,43,\n6,50,1.7,0,43,\n16,0,1.7,0,43,\n"
                              "19,9000,1.7,0,43,cut\n");
    sweep_allocations(load_and_tour, NULL);

    scratch_write_text("scene/landmarks.csv", "name,x,y,z\n,1,2,3\n");
    assert_refused(load_and_tour(NULL, &error), &error, "landmarks.csv:2");
    assert_refused(
        texsim_scene_set_landmarks(scene, &(texsim_landmark){"a", {NAN, 0, 0}}, 1, &error), &error,
        "a landmark");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_a_position_in_three_dimensions),
        cmocka_unit_test(reads_a_list_of_names_as_people_type_it),
        cmocka_unit_test(a_saved_scene_keeps_them_for_a_tour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
