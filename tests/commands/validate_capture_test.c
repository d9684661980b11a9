/* Reading the capture table. */
#include "commands/validate/capture.h"
#include "support/damage.h"
#include "support/files.h"
#include "support/test.h"
#include "support/validating.h"

#include <math.h>

FUZZ_TARGET(capture);

static const char sample[] = CAMERA_COLUMNS "instance,x,y,z,asset,form,texture,key,time,batch\n"
                                            "a,8,2.5,3,43,near,,,,wall,Full,,,,\n"
                                            "b,8,0,0,50,,8.5,0,0,,,brick_l,,1.5,2\n"
                                            "A,8,2.5,3,43,,48.25,0,0,WALL,hd,,,,\n"
                                            "a,8,2.5,3,43,far,,,,,,,4x4-0123456789abcDEF,,\n";

TEST(rows_share_their_frames_and_textures)
{
    texsim_error error;
    texsim_capture *c = texsim_capture_load(scratch_write_text("c.csv", sample), NULL, &error);
    assert_ok(c, &error);
    assert_int_equal(c->rows.count, 4);
    assert_int_equal(c->frames.count, 2);
    assert_int_equal(c->textures.count, 3);

    const capture_row *rows = c->rows.items;
    assert_string_equal(rows[0].instance, "near");
    assert_true(isnan(rows[0].origin.x) && isnan(rows[0].time) && rows[0].batch == 1);
    assert_true(rows[1].origin.x == 8.5 && rows[1].time == 1.5 && rows[1].batch == 2);
    assert_true(rows[2].frame == 0 && rows[2].texture == 0 && rows[2].line == 4);
    assert_true(rows[2].camera.position.y == 2.5 && rows[2].camera.fov_y == 43);
    assert_int_equal(c->textures.items[0].form, TEXSIM_FULL);
    assert_int_equal(c->textures.items[1].form, FORM_UNKNOWN);
    texsim_capture_free(c);
}

TEST(a_fault_is_named_with_its_line)
{
    static const char *const cases[][2] = {
        {"x,y,key\n", "c.csv:1: no column names the instance"},
        {"instance,asset\n", "c.csv:1: no column names the texture"},
        {"instance,key\na,0,0,0,43,,4x4-0123456789abcdef\n", "c.csv:2: the row names no instance"},
        {"instance,asset,form\na,0,0,0,43,i,wall,\n", "c.csv:2: the row names no texture"},
        {"instance,asset,form\na,0,0,0,43,i,wall,high\n", "c.csv:2: form \"high\""},
        {"instance,key\na,0,0,0,43,i,1.2E+15\n", "is not a content key"},
        {"instance,key\na,0,0,0,43,i,4x4-0123456789abcde\n", "is not a content key"},
        {"instance,texture\na,0,0,0,180,i,t\n", "between 0 and 180"},
        {"instance,texture\na,1e30,0,0,43,i,t\n", "the camera"},
        {"x,y,z,texture\na,0,0,0,43,1e30,0,0,t\n", "the origin"},
        {"x,y,z,texture\na,0,0,0,43,1,,0,t\n", "c.csv:2: y"},
        {"instance,texture,batch\na,0,0,0,43,i,t,0\n", "batch \"0\" is not 1 or more"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        texsim_error error;
        byte_span text = span_of_text(test_text(CAMERA_COLUMNS "%s", cases[i][0]));
        assert_refused(capture_parse(text, "c.csv", &error), &error, cases[i][1]);
    }
}

TEST(damage_is_survived)
{
    sweep_damage(capture, span_of_text(sample), CUTS_MAY_PASS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_share_their_frames_and_textures),
        cmocka_unit_test(a_fault_is_named_with_its_line),
        cmocka_unit_test(damage_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
