/* Feeding a scene more instances than one batch holds. */
#include "scene/instance_feed.h"
#include "support/test.h"

#include <math.h>
#include <stdio.h>

enum { ROWS = 3 * INSTANCE_FEED_BATCH + 5, FIRST_LINE = 2 };

typedef struct faults {
    uint32_t inside_out;  /* the row whose box is, or TEXSIM_NONE */
    uint32_t named_twice; /* the row that has the name of row 3, or TEXSIM_NONE */
} faults;

static bool add_row(instance_feed *feed, uint32_t row, faults planted, texsim_error *error)
{
    char name[16];
    (void)snprintf(name, sizeof name, "i%u", row == planted.named_twice ? 3 : row);
    texsim_instance instance = {.name = name,
                                .draw_param = TEXSIM_NONE,
                                .box.max.x = row == planted.inside_out ? -1.0 : row,
                                .range = INFINITY};
    return instance_feed_add(feed, &instance, 1, row + FIRST_LINE, error);
}

static texsim_scene *fed_scene(faults planted, texsim_error *error)
{
    texsim_scene *scene = texsim_scene_create("elden-ring", NULL, error);
    assert_ok(scene && texsim_scene_add_model(scene, &(texsim_model){.name = "m"}, error), error);
    instance_feed *feed = instance_feed_open(scene, "rows.csv", error);
    assert_ok(feed, error);
    bool ok = true;
    for (uint32_t row = 0; ok && row < ROWS; row++)
        ok = texsim_scene_find_model(scene, "m") == 0 && add_row(feed, row, planted, error);
    if (instance_feed_close(feed, error) && ok)
        return scene;
    texsim_scene_free(scene);
    return NULL;
}

TEST(every_row_arrives_in_order_under_its_name)
{
    texsim_error error;
    texsim_scene *scene = fed_scene((faults){TEXSIM_NONE, TEXSIM_NONE}, &error);
    assert_ok(scene, &error);
    assert_int_equal(scene->instance_count, ROWS);
    for (uint32_t row = 0; row < ROWS; row++) {
        char name[16];
        (void)snprintf(name, sizeof name, "i%u", row);
        assert_int_equal(texsim_scene_find_instance(scene, name), row);
        assert_near(scene->instances[row].box.max.x, row, 0);
    }
    texsim_scene_free(scene);
}

TEST(a_fault_in_any_batch_names_its_own_line)
{
    const uint32_t rows[] = {4, INSTANCE_FEED_BATCH - 1, INSTANCE_FEED_BATCH,
                             3 * INSTANCE_FEED_BATCH - 1, ROWS - 1};
    texsim_error error;
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        assert_refused(fed_scene((faults){rows[i], TEXSIM_NONE}, &error), &error, "is above max_x");
        assert_string_equal(error.file, "rows.csv");
        assert_int_equal(error.line, rows[i] + FIRST_LINE);
        assert_refused(fed_scene((faults){TEXSIM_NONE, rows[i]}, &error), &error,
                       "\"i3\" is defined twice, first on line 5");
        assert_int_equal(error.line, rows[i] + FIRST_LINE);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_row_arrives_in_order_under_its_name),
        cmocka_unit_test(a_fault_in_any_batch_names_its_own_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
