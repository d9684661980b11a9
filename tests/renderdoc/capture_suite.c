/* From frames drawn with Vulkan, through RenderDoc and the exporter, to texsim validate.
 *
 *     capture_suite RENDER_FRAMES SHADERS PYTHON */
#include "base/array.h"
#include "commands/demo/world.h"
#include "io/json.h"
#include "support/files.h"
#include "support/program.h"
#include "support/test.h"
#include "table/table.h"

#include <stdlib.h>
#include <string.h>

static const char *render_frames, *shaders, *python;
static const char *planted; /* what the renderer said of each slot */

#define EXPORT(...) RUN(python, "-B", source_path("sim/texsim_export.py"), __VA_ARGS__)

static const char *frame_path(int frame)
{
    return scratch_path(test_text("frame%d_capture.rdc", frame));
}

static int draw_frames(void **state)
{
    (void)state;
    texsim_error error;
    assert_ok(demo_write("elden-ring", scratch_path("world"), NULL, &error), &error);
    program_result drawn =
        RUN("env", "ENABLE_VULKAN_RENDERDOC_CAPTURE=1", render_frames, scratch_path("world/scene"),
            scratch_path("world/trace.csv"), shaders, scratch_path("."));
    assert_status(drawn, 0);
    planted = drawn.out;
    return 0;
}

static bool describe_slot(void *context, table *t, texsim_error *error)
{
    buffer_printf(context, "slot %s %s %s %s\n", table_text(t, 0), table_text(t, 1),
                  table_text(t, 2), table_text(t, 3));
    return buffer_check(context, error);
}

static char *describe_slots(const char *path)
{
    static const table_column columns[] = {
        {.name = "instance"}, {.name = "asset"}, {.name = "batch"}, {.name = "verdict"}};
    table_format format = {columns, COUNT_OF(columns), .row = describe_slot};
    texsim_error error;
    buffer lines = {0};
    assert_ok(table_read(path, &format, &lines, NULL, &error), &error);
    return buffer_take_text(&lines, &error);
}

/* Shows the first line that differs, as cmocka cuts long text short. */
static void assert_same_lines(const char *actual, const char *expected)
{
    assert_present(actual);
    while (*actual || *expected) {
        size_t length = strcspn(expected, "\n");
        assert_string_equal(test_text("%.*s", (int)strcspn(actual, "\n"), actual),
                            test_text("%.*s", (int)length, expected));
        actual += length + (actual[length] != 0);
        expected += length + (expected[length] != 0);
    }
}

static json_int_t count_planted(const char *verdict)
{
    const char *ending = test_text(" 1 %s\n", verdict);
    json_int_t count = 0;
    for (const char *at = planted; (at = strstr(at, ending)) != NULL; at++)
        count++;
    return count;
}

TEST(exactly_the_planted_forms_are_reported)
{
    const char *capture = scratch_path("capture.csv");
    program_result exported = EXPORT(frame_path(0), frame_path(1), frame_path(2), "--out", capture);
    assert_status(exported, 0);
    assert_contains(exported.err, "draw 1 of");
    assert_contains(exported.err, "the pixel shader lacks the mark _Gbuf");

    assert_status(RUN_TEXSIM("validate", scratch_path("world/scene"), capture, "--no-cache",
                             "--out", scratch_path("checked")),
                  0);
    char *reported = describe_slots(scratch_path("checked/slots.csv"));
    assert_same_lines(reported, planted);
    free(reported);

    texsim_error error;
    json_t *result = json_read(scratch_path("checked/validation.json"), &error);
    assert_ok(result, &error);
    const char *const verdicts[] = {"agree", "too_low", "too_high", "in_band"};
    for (size_t i = 0; i < COUNT_OF(verdicts); i++) {
        json_int_t count = count_planted(verdicts[i]);
        print_message("%s: %d\n", verdicts[i], (int)count);
        assert_true(count > 0);
        assert_int_equal(json_integer_value(json_object_get(result, verdicts[i])), count);
    }
    int x, y, z;
    assert_int_equal(json_unpack(result, "{s[iii]}", "offset", &x, &y, &z), 0);
    assert_true(x == -216 && y == 40 && z == 16);
    json_decref(result);
}

TEST(a_probe_lists_passes_and_bindings)
{
    program_result probed = EXPORT("--probe", frame_path(0));
    assert_status(probed, 0);
    assert_contains(probed.out, "color targets: 1\n");
    assert_contains(probed.out, "color targets: 5\n");
    assert_contains(probed.out, "vertex b8 cbSceneParam: 2048 bytes");
    assert_contains(probed.out, "vertex t25 g_InstanceIndexBuffer");
    assert_contains(probed.out, "pixel t30 g_AlbedoMap: ");
    assert_null(strstr(probed.out, "g_NeverSampled"));
}

TEST(a_failed_export_keeps_the_earlier_table)
{
    const char *table_path = scratch_write_text("earlier.csv", "earlier");
    const char *profile = scratch_write_text("profile.json", "{\"color_targets\": 3}");
    program_result misfit = EXPORT(frame_path(0), "--profile", profile, "--out", table_path);
    assert_status(misfit, 2);
    assert_contains(misfit.err, "no draw fits the profile");

    byte_span whole = read_bytes(frame_path(0));
    const char *cut = scratch_write("cut.rdc", (byte_span){whole.data, whole.size / 2});
    program_result damaged = EXPORT(cut, "--out", table_path);
    assert_status(damaged, 2);
    assert_contains(damaged.err, "cut.rdc: ");
    assert_string_equal(read_text(table_path), "earlier");
}

int main(int argc, char **argv)
{
    if (argc != 4)
        return EXIT_FAILURE;
    render_frames = argv[1];
    shaders = argv[2];
    python = argv[3];
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exactly_the_planted_forms_are_reported),
        cmocka_unit_test(a_probe_lists_passes_and_bindings),
        cmocka_unit_test(a_failed_export_keeps_the_earlier_table),
    };
    return cmocka_run_group_tests(tests, draw_frames, NULL);
}
