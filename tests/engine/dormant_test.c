/* The index of far instances, against measuring the distance to each. */
#include "base/geometry.h"
#include "base/random.h"
#include "engine/dormant.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

/* Enough to be indexed in several jobs. */
enum { INSTANCES = 70000, SEARCHES = 6 };
#define SIDE 3000.0
#define MARGIN 24.0

static texsim_vec3 random_point(rng *r, double corner)
{
    return (texsim_vec3){corner + random_between(r, 0, SIDE), random_between(r, 0, SIDE / 10),
                         random_between(r, 0, SIDE) - corner};
}

static texsim_scene *random_scene(rng *r, double corner)
{
    const double ranges[] = {0, 15, 64, 384, 384, 1e300, INFINITY};
    texsim_error error;
    texsim_scene *scene = texsim_scene_create("elden-ring", NULL, &error);
    assert_ok(scene && texsim_scene_add_model(scene, &(texsim_model){.name = "m"}, &error), &error);
    for (uint32_t i = 0; i < INSTANCES; i++) {
        char name[16];
        (void)snprintf(name, sizeof name, "%u", i);
        texsim_vec3 low = random_point(r, corner);
        texsim_instance instance = {
            .name = name,
            .draw_param = TEXSIM_NONE,
            .box = {low, vec3_add(low, vec3_scale(random_point(r, 0), i % 2 * 0.02))},
            .range = ranges[random_below(r, COUNT_OF(ranges))]};
        assert_ok(texsim_scene_add_instance(scene, &instance, &error), &error);
    }
    return scene;
}

static bool note_place(void *context, uint32_t instance, uint32_t place, texsim_error *error)
{
    (void)error;
    uint32_t *places = context;
    assert_int_equal(places[instance], TEXSIM_NONE);
    places[instance] = place;
    return true;
}

static void check_searches(uint64_t seed, double corner)
{
    rng r = {seed};
    texsim_error error;
    texsim_scene *scene = random_scene(&r, corner);
    texsim_options options = texsim_options_default();
    rules scene_rules = {.scene = scene, .options = &options};
    dormant_index index;
    uint32_t *places = array_new(INSTANCES, sizeof *places, &error);
    assert_ok(places && dormant_create(&index, &scene_rules, &error), &error);
    for (uint32_t i = 0; i < INSTANCES; i++)
        places[i] = TEXSIM_NONE;

    for (int round = 0; round < SEARCHES; round++) {
        dormant_search search = {random_point(&r, corner), MARGIN, places, note_place};
        assert_ok(dormant_take_near(&index, &search, &error), &error);
        assert_ok(dormant_take_near(&index, &search, &error), &error); /* finds none again */
        for (uint32_t i = 0; i < INSTANCES; i++) {
            const texsim_instance *row = &scene->instances[i];
            bool is_candidate = texsim_box_distance(&row->box, search.point) < row->range + MARGIN;
            assert_int_equal(places[i] != TEXSIM_NONE, is_candidate);
            if (is_candidate)
                dormant_put_back(&index, places[i]);
            places[i] = TEXSIM_NONE;
        }
    }
    free(places);
    dormant_free(&index);
    texsim_scene_free(scene);
}

TEST(a_search_takes_exactly_those_in_reach)
{
    check_searches(1, 0);
}

TEST(so_it_does_where_a_float_is_coarser_than_the_margin)
{
    check_searches(2, 9e8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_search_takes_exactly_those_in_reach),
        cmocka_unit_test(so_it_does_where_a_float_is_coarser_than_the_margin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
