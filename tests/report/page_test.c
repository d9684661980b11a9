#include "report/writers.h"

#include "support/damage.h"
#include "support/files.h"
#include "support/lane.h"
#include "support/test.h"

#include <math.h>
#include <string.h>

/* The lane's results, and extra instances of which every tenth is logged as turning full. */
typedef struct fixture {
    lane lane;
    timeline timeline;
    look_log looks, forms;
    threshold_table thresholds;
    texsim_report_setup setup;
    results results;
} fixture;

static bool add_frame(void *context, const texsim_sim *sim, const texsim_frame_record *record,
                      texsim_error *error)
{
    return timeline_add_frame(context, texsim_sim_policy(sim), record, error);
}

static void fixture_create(fixture *f, uint32_t extra_instances)
{
    texsim_error error;
    *f = (fixture){.lane = lane_create()};
    texsim_scene *scene = f->lane.scene;
    texsim_instance distant = {.draw_param = TEXSIM_NONE, .origin = {NAN, NAN, NAN}, .range = 0};
    for (uint32_t i = 0; i < extra_instances; i++) {
        distant.name = test_text("%s %u", i % 10 ? "idle" : "busy", i);
        assert_ok(texsim_scene_add_instance(scene, &distant, &error), &error);
    }
    f->timeline = timeline_over(f->lane.trace);
    texsim_observer observer = {&f->timeline, .on_frame = add_frame};
    assert_ok(lane_replay(&f->lane, &observer, &error) &&
                  look_log_create(&f->looks, scene->instance_count, LOOK_LOG_CHANGES, &error) &&
                  look_log_create(&f->forms, 2 * scene->asset_count, LOOK_LOG_CHANGES, &error),
              &error);
    for (uint32_t i = 2; i < scene->instance_count; i += 10)
        assert_ok(look_log_add(&f->looks, i, 3, TEXSIM_LOOK_FULL, &error), &error);
    f->results = (results){&f->setup,
                           scene,
                           f->lane.summary,
                           &f->timeline,
                           &f->looks,
                           &f->forms,
                           .thresholds = &f->thresholds};
    f->results.view = map_view_of(&f->results);
}

static void fixture_free(fixture *f)
{
    look_log_free(&f->looks);
    look_log_free(&f->forms);
    timeline_free(&f->timeline);
    lane_free(&f->lane);
}

TEST(a_map_that_cannot_hold_everything_keeps_what_matters)
{
    const size_t limit = 20000;
    fixture f;
    fixture_create(&f, 5000);
    buffer text = {0};
    page_append_map(&f.results, limit, &text);
    assert_in_range(text.size, limit, limit + 400);

    texsim_error error;
    json_t *map = json_parse(buffer_span(&text), &error);
    assert_ok(map, &error);
    const json_t *rows = json_object_get(map, "instances");
    size_t busy = 0;
    for (size_t i = 0; i < json_array_size(rows); i++)
        busy += json_string_value(json_array_get(json_array_get(rows, i), 0))[0] == 'b';
    assert_string_equal(json_string_value(json_array_get(json_array_get(rows, 0), 0)),
                        LANE_NEAR_INSTANCE); /* the worst pop-in */
    assert_in_range(busy, json_array_size(rows) / 2, json_array_size(rows) * 4 / 5);
    json_decref(map);
    buffer_free(&text);
    fixture_free(&f);
}

TEST(no_name_can_end_the_element_that_holds_the_data)
{
    fixture f;
    fixture_create(&f, 0);
    buffer text = {0};
    page_append_replay(&f.results, &text);
    page_append_map(&f.results, SIZE_MAX, &text);
    assert_false(text.failed);
    assert_null(memchr(text.data, '<', text.size));
    buffer_free(&text);
    fixture_free(&f);
}

TEST(a_very_long_name_is_cut_between_characters)
{
    char name[1002] = "x";
    for (size_t i = 1; i + 2 < sizeof name; i += 2) {
        name[i] = '\xC3';
        name[i + 1] = '\xA9';
    }
    json_t *cut = page_name(name);
    assert_string_equal(json_string_value(cut), test_text("%.159s...", name));
    json_decref(cut);
}

static bool write_page(void *context, texsim_error *error)
{
    const fixture *f = context;
    buffer page = {0};
    bool ok = report_html_make(&f->results, &page, error);
    buffer_free(&page);
    return ok;
}

TEST(every_failed_allocation_is_reported)
{
    fixture f;
    fixture_create(&f, 0);
    sweep_allocations(write_page, &f);
    fixture_free(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_that_cannot_hold_everything_keeps_what_matters),
        cmocka_unit_test(no_name_can_end_the_element_that_holds_the_data),
        cmocka_unit_test(a_very_long_name_is_cut_between_characters),
        cmocka_unit_test(every_failed_allocation_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
