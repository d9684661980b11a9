/* Finding instances by their origins, under an unknown offset. */
#include "base/array.h"
#include "base/geometry.h"
#include "base/random.h"
#include "support/files.h"
#include "support/test.h"
#include "support/validating.h"

#include <stdlib.h>

#define BY_ORIGIN CAMERA_COLUMNS "x,y,z,asset,form\n"

static const texsim_validate_setup plain = {0};

static const char *scene_of(const char *instances)
{
    return write_scene_tables(
        "scene",
        (scene_tables){"elden-ring", "asset,low_bytes,full_bytes\nwall,1,9\nivy,1,9\nmoss,1,9\n",
                       "model,asset\nwall,wall\nwall,moss\nivy,ivy\nivy,moss\n",
                       "id,border,play\n1,20,1\n", instances});
}

static const char *walls_at(const double *x, size_t count)
{
    const char *rows = INSTANCE_COLUMNS;
    for (size_t i = 0; i < count; i++)
        rows = test_text("%s%s", rows, instance_at(test_text("i%zu", i), "wall", "1", x[i]));
    return scene_of(rows);
}

TEST(a_shared_origin_is_told_apart_by_the_texture)
{
    const char *scene =
        scene_of(test_text(INSTANCE_COLUMNS "%s%s%s%s", instance_at("a", "wall", "1", 5.5),
                           instance_at("b", "ivy", "", 5.5), instance_at("c", "wall", "1", 30.25),
                           instance_at("d", "wall", "", 30.28)));
    validated v = validate_table(scene,
                                 BY_ORIGIN "f,8,0,-16,43,13.499,0,-16,wall,full\n"
                                           "f,8,0,-16,43,13.499,0,-16,ivy,full\n"
                                           "f,8,0,-16,43,13.499,0,-16,moss,full\n"
                                           "f,8,0,-16,43,38.25,0,-16,moss,low\n"
                                           "f,8,0,-16,43,38.25,0,-16,ivy,low\n"
                                           "f,8,0,-16,43,99.9,0,-16,wall,low\n",
                                 plain);
    assert_string_equal(v.verdicts,
                        "agree no_border shared_origin agree not_in_model unknown_instance");
    assert_json(v, "offset", "[8,0,-16]");
    assert_contains(v.text, "(8, 0, -16) m; 2 of 3 origins fit, to 1 mm");
}

TEST(a_regular_row_is_ambiguous_until_something_settles_it)
{
    const double x[] = {0, 10, 20, 30, 40};
    const char *scene = walls_at(x, COUNT_OF(x));
    const char *two = BY_ORIGIN "f,0,7,0,43,3,7,0,wall,full\nf,0,7,0,43,13,7,0,wall,full\n";
    validated v = validate_table(scene, two, plain);
    assert_string_equal(v.verdicts, "several_offsets several_offsets");
    assert_json(v, "offset", "null");
    assert_contains(v.warnings, "give --offset");

    v = validate_table(scene, two, (texsim_validate_setup){.offset = &(texsim_vec3){3, 7, 0}});
    assert_string_equal(v.verdicts, "agree agree");

    const char *whole_row = "g,0,7,0,43,3,7,0,wall,full\ng,0,7,0,43,23,7,0,wall,low\n"
                            "g,0,7,0,43,43,7,0,wall,low\n";
    v = validate_table(scene, test_text("%s%s", two, whole_row), plain);
    assert_json(v, "frames.0.offset", "[3,7,0]");
    assert_json(v, "agree", "5");

    const char *both_ends = "g,0,7,0,43,3,7,0,wall,full\ng,0,7,0,43,43,7,0,wall,low\n";
    assert_json(validate_table(scene, test_text("%s%s", two, both_ends), plain), "agree", "4");
}

TEST(a_named_instance_shows_the_offset)
{
    const double x[] = {0, 10, 20, 30};
    validated v = validate_table(walls_at(x, COUNT_OF(x)),
                                 CAMERA_COLUMNS "instance,x,y,z,asset,form\n"
                                                "f,100,0,0,43,i3,130,0,0,wall,low\n"
                                                "f,100,0,0,43,i1,,,,wall,full\n",
                                 plain);
    assert_json(v, "offset", "[100,0,0]");
    assert_string_equal(v.verdicts, "agree agree");
}

TEST(a_chance_match_is_no_offset)
{
    const double x[] = {0.5, 10.25};
    const char *capture = BY_ORIGIN "f,0,0,0,43,3.5,0,0,wall,full\n"
                                    "f,0,0,0,43,4.7,0,0,wall,full\n"
                                    "f,0,0,0,43,5.9,0,0,wall,full\n";
    validated v = validate_table(walls_at(x, COUNT_OF(x)), capture, plain);
    assert_json(v, "unmatched", "3");
    assert_contains(v.warnings, "no whole-metre offset fits");

    v = validate_table(scene_of("instance,model,min_x,min_y,min_z,max_x,max_y,max_z\n"
                                "a,wall,0,0,0,1,1,1\n"),
                       capture, plain);
    assert_contains(v.warnings, "the scene has no origins");
}

static texsim_vec3 random_point(rng *r, double reach)
{
    double x = random_between(r, -reach, reach), y = random_between(r, -reach, reach);
    return (texsim_vec3){x, y, random_between(r, -reach, reach)};
}

/* Half of what each frame draws is not in the scene, and every origin has been a float. */
TEST(each_frame_has_its_own_offset)
{
    texsim_error error;
    rng r = {4};
    texsim_vec3 origins[400];
    buffer instances = {0}, capture = {0};
    buffer_text(&instances, INSTANCE_COLUMNS);
    for (size_t i = 0; i < COUNT_OF(origins); i++) {
        texsim_vec3 at = origins[i] = random_point(&r, 300);
        buffer_printf(&instances, "i%zu,wall,1,0,0,0,1,1,1,%.3f,%.3f,%.3f\n", i, at.x, at.y, at.z);
    }
    const char *expected[12];
    buffer_text(&capture, BY_ORIGIN);
    for (size_t frame = 0; frame < COUNT_OF(expected); frame++) {
        texsim_vec3 shift = random_point(&r, 9000);
        shift = (texsim_vec3){round(shift.x), round(shift.y), round(shift.z)};
        expected[frame] = test_text("[%.0f,%.0f,%.0f]", shift.x, shift.y, shift.z);
        for (size_t i = 0; i < 60; i++) {
            texsim_vec3 at =
                vec3_add(i % 2 ? origins[frame * 20 + i] : random_point(&r, 300), shift);
            buffer_printf(&capture, "f%zu,%.0f,%.0f,%.0f,43,%.4f,%.4f,%.4f,wall,full\n", frame,
                          shift.x, shift.y, shift.z, (float)at.x, (float)at.y, (float)at.z);
        }
    }
    char *instance_rows = buffer_take_text(&instances, &error);
    char *capture_rows = buffer_take_text(&capture, &error);
    validated v = validate_table(scene_of(instance_rows), capture_rows, plain);
    free(instance_rows);
    free(capture_rows);
    for (size_t frame = 0; frame < COUNT_OF(expected); frame++)
        assert_json(v, test_text("frames.%zu.offset", frame), expected[frame]);
    assert_json(v, "agree", "360");
    assert_json(v, "unmatched", "360");
}

TEST(origins_are_told_apart_as_finely_as_the_frame_fits)
{
    const double x[] = {5.25, 5.253, 30.5};
    const char *scene = walls_at(x, COUNT_OF(x));
    const char *near = BY_ORIGIN "f,8,0,0,43,13.25,0,0,wall,full\n";
    assert_string_equal(
        validate_table(scene, test_text("%sf,8,0,0,43,38.5,0,0,wall,low\n", near), plain).verdicts,
        "agree agree");
    assert_string_equal(
        validate_table(scene, test_text("%sf,8,0,0,43,38.504,0,0,wall,low\n", near), plain)
            .verdicts,
        "shared_origin agree");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shared_origin_is_told_apart_by_the_texture),
        cmocka_unit_test(a_regular_row_is_ambiguous_until_something_settles_it),
        cmocka_unit_test(a_named_instance_shows_the_offset),
        cmocka_unit_test(a_chance_match_is_no_offset),
        cmocka_unit_test(each_frame_has_its_own_offset),
        cmocka_unit_test(origins_are_told_apart_as_finely_as_the_frame_fits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
