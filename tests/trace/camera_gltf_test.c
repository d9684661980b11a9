/* glTF and GLB camera animation. */
#include "base/array.h"
#include "support/files.h"
#include "support/test.h"
#include "support/traces.h"
#include "support/warnings.h"

#include <math.h>
#include <string.h>

#define ROOT_HALF 0.70710678F

/* The accessors, by number. */
#define TIMES "0"  /* 1 s and 3 s */
#define PLACES "1" /* (1, 2, 3) and (5, 2, 3), with a stride */
#define TURNS "2"  /* a quarter turn about y, written the long way round */
#define CURVE "3"  /* from the origin to x = 4, setting off upwards at 6 m/s */
#define ANGLES "4" /* 0.5 and 1 radian */
#define PACKED_TURNS "5"

static const float numbers[] = {1, 3,          1, 2,          3, 99, 5, 2, 3, 0,    0, 0, 1,
                                0, -ROOT_HALF, 0, -ROOT_HALF, 0, 0,  0, 0, 0, 0,    0, 6, 0,
                                0, 0,          0, 4,          0, 0,  0, 0, 0, 0.5F, 1};

#define ACCESSOR(view, offset, count, type) \
    "{\"bufferView\":" #view ",\"byteOffset\":" #offset ",\"count\":" #count ",\"type\":\"" #type \
    "\",\"componentType\":5126},"

static const char *document(const char *uri, const char *nodes, const char *animations)
{
    return test_text(
        "{\"asset\":{\"version\":\"2.0\"},\"buffers\":[{%s}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":164},"
        "{\"buffer\":0,\"byteOffset\":8,\"byteLength\":28,\"byteStride\":16}],"
        "\"accessors\":[" ACCESSOR(0, 0, 2, SCALAR) ACCESSOR(1, 0, 2, VEC3) ACCESSOR(0, 36, 2, VEC4)
            ACCESSOR(0, 68, 6, VEC3) ACCESSOR(
                0, 140, 2, SCALAR) "{\"bufferView\":0,\"byteOffset\":148,\"count\":2,\"type\":"
                                   "\"VEC4\",\"componentType\":5122,\"normalized\":true}],"
                                   "\"cameras\":[{\"perspective\":{\"yfov\":0.7853981633974483}},{"
                                   "\"orthographic\":{}}],"
                                   "\"nodes\":[%s],\"animations\":[%s]}",
        uri ? test_text("\"uri\":\"%s\"", uri) : "", nodes, animations);
}

static const char *clip_for(const char *target, const char *output, const char *interpolation)
{
    return test_text(
        "{\"channels\":[{\"sampler\":0,\"target\":{%s}}],\"samplers\":[{\"input\":" TIMES
        ",\"output\":%s,\"interpolation\":\"%s\"}]}",
        target, output, interpolation);
}

static const char *clip(int node, const char *path, const char *output, const char *interpolation)
{
    return clip_for(test_text("\"node\":%d,\"path\":\"%s\"", node, path), output, interpolation);
}

static void append_data(buffer *out)
{
    const int16_t packed[] = {0, 0, 0, INT16_MAX, 0, 23170, 0, 23170};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        buffer_f32(out, numbers[i]);
    for (size_t i = 0; i < COUNT_OF(packed); i++)
        buffer_u16(out, (uint16_t)packed[i]);
}

static const char *write_glb(const char *json)
{
    buffer out = {0};
    buffer_text(&out, "glTF");
    buffer_u32(&out, 2);
    buffer_u32(&out, 0);
    buffer_u32(&out, (uint32_t)strlen(json));
    buffer_printf(&out, "JSON%s", json);
    buffer_u32(&out, 164);
    buffer_append(&out, "BIN", 4);
    append_data(&out);
    buffer_patch_u32(&out, 8, (uint32_t)out.size);
    const char *path = scratch_write("shot", buffer_span(&out));
    buffer_free(&out);
    return path;
}

static warning_log heard;

static texsim_trace *import(const char *json, const char *camera, texsim_error *error)
{
    const texsim_trace_import options = {.camera = camera};
    return texsim_import_trace(write_glb(json), &options, NULL, warning_log_start(&heard), error);
}

static const char *rows_of(const char *nodes, const char *animations, const char *camera)
{
    texsim_error error;
    texsim_trace *trace = import(document(NULL, nodes, animations), camera, &error);
    const char *rows = trace ? trace_rows_text(trace) : test_text("%s", error.message);
    texsim_trace_free(trace);
    return rows;
}

#define CAMERA "{\"camera\":0}"
#define SLIDE clip(0, "translation", PLACES, "LINEAR")
#define SLID "0,1,2,-3,45,\n2,5,2,-3,45,\n"

TEST(a_straight_move_is_its_keys_and_a_step_is_a_cut)
{
    assert_string_equal(rows_of(CAMERA, SLIDE, NULL), SLID);
    const char *step = clip(0, "translation", PLACES, "STEP");
    assert_string_equal(rows_of(CAMERA, step, NULL), "0,1,2,-3,45,\n2,5,2,-3,45,cut\n");
    assert_string_equal(rows_of("{\"children\":[1]}," CAMERA,
                                test_text("%s,%s", step, clip(1, "translation", PLACES, "LINEAR")),
                                NULL),
                        "0,2,4,-6,45,\n2,6,4,-6,45,\n2,10,4,-6,45,cut\n");
}

TEST(parents_carry_the_camera)
{
    const char *nodes = CAMERA
        ",{\"children\":[0],\"scale\":[2,1,1],\"rotation\":[0,1,0,0],\"translation\":[0,10,0]},"
        "{\"children\":[1],\"matrix\":[0,1,0,0, 1,0,0,0, 0,0,1,0, 100,0,0,1]}";
    assert_string_equal(rows_of(nodes, SLIDE, NULL), "0,112,-2,3,45,\n2,112,-10,3,45,\n");
}

/* Every frame, and not only every row, must lie on the true path. */
static void assert_follows(const char *json, texsim_vec3 (*path)(double share))
{
    texsim_error error;
    texsim_trace *trace = import(json, NULL, &error);
    assert_ok(trace, &error);
    texsim_frames *frames = texsim_frames_create(trace, 50, &error);
    assert_ok(frames, &error);
    assert_int_equal(texsim_frames_count(frames), 101);
    for (texsim_frame frame; texsim_frames_next(frames, &frame);)
        assert_near(texsim_distance(frame.camera.position, path(frame.time / 2)), 0, 1.5e-3);
    texsim_frames_free(frames);
    texsim_trace_free(trace);
}

static texsim_vec3 quarter_circle(double share)
{
    return (texsim_vec3){10 * cos(share * acos(0)), 0, 10 * sin(share * acos(0))};
}

static texsim_vec3 hermite_curve(double t)
{
    return (texsim_vec3){4 * (3 * t * t - 2 * t * t * t), 2 * 6 * (t * t * t - 2 * t * t + t), 0};
}

TEST(follows_arcs_and_cubic_curves)
{
    const char *crane = "{\"children\":[1]},{\"camera\":0,\"translation\":[10,0,0]}";
    assert_follows(document(NULL, crane, clip(0, "rotation", TURNS, "LINEAR")), quarter_circle);
    assert_follows(document(NULL, crane, clip(0, "rotation", PACKED_TURNS, "LINEAR")),
                   quarter_circle);
    assert_follows(document(NULL, CAMERA, clip(0, "translation", CURVE, "CUBICSPLINE")),
                   hermite_curve);
}

TEST(reads_an_animated_field_of_view)
{
    const char *zoom = clip_for("\"path\":\"pointer\",\"extensions\":{\"KHR_animation_pointer\":"
                                "{\"pointer\":\"/cameras/0/perspective/yfov\"}}",
                                ANGLES, "LINEAR");
    assert_string_equal(rows_of(CAMERA, zoom, NULL), "0,0,0,0,28.64789,\n2,0,0,0,57.29578,\n");
}

TEST(says_which_camera_and_animation_it_chose)
{
    const char *nodes = "{\"camera\":0,\"name\":\"A\"},{\"camera\":0,\"name\":\"B\"}";
    const char *step = clip(1, "translation", PLACES, "STEP");
    const char *clips = test_text("%s,%s,%s", SLIDE, step, step);
    assert_string_equal(rows_of(nodes, clips, NULL), SLID);
    assert_contains(heard.text, "2 cameras move, and the first is read");
    assert_contains(heard.text, "another: 1 \"A\", 2 \"B\"");
    assert_contains(rows_of(nodes, clips, "b"), "cut");
    assert_contains(heard.text, "several animations move the camera");
    assert_contains(rows_of(nodes, clips, "C"), "no camera is named \"C\"");
}

static const char *rows_with_uri(const char *uri)
{
    return imported_rows("shot.json", document(uri, CAMERA, SLIDE), (texsim_trace_import){0}, NULL);
}

TEST(finds_buffers_beside_the_file_or_inside_it)
{
    buffer data = {0};
    append_data(&data);
    scratch_write("my data.bin", buffer_span(&data));
    buffer_free(&data);
    assert_string_equal(rows_with_uri("my%20data.bin"), SLID);
    assert_contains(rows_with_uri("%2E%2E/data.bin"), "is outside the file's folder");
    assert_contains(rows_with_uri(NULL), "absent or compressed");

    /* The first nine numbers, and zeros up to the view's length. */
    const char *embedded = test_text("data:application/octet-stream;base64,"
                                     "AACAPwAAQEAAAIA/AAAAQAAAQEAAAMZCAACgQAAAAEAAAEBA%0171d=",
                                     0);
    assert_string_equal(rows_with_uri(embedded), SLID);
    assert_contains(rows_with_uri("data:;base64,AA*A"), "not valid base64");
    assert_contains(rows_with_uri("data:;base64,AAAA"), "outside its buffer");
    const char *json = document(embedded, CAMERA, SLIDE);
    sweep_camera_file(0, json, strlen(json));
}

TEST(refuses_what_is_not_a_moving_camera)
{
    const char *const cases[][3] = {
        {"{}", SLIDE, "the file has no camera"},
        {CAMERA, "", "no animation moves the camera"},
        {"{\"camera\":1}", SLIDE, "give --fov"},
        {"{\"camera\":0,\"children\":[0]}", SLIDE, "parents form a loop"},
        {"{\"camera\":0,\"scale\":[1,1]}", SLIDE, "scale is not 3 numbers"},
        {CAMERA, "{\"channels\":[{}]}", "a channel has no sampler"},
        {CAMERA, clip(0, "translation", "9", "LINEAR"),
         "\"accessors\" is missing or leads nowhere"},
        {CAMERA, clip(0, "translation", TURNS, "LINEAR"), "of the wrong type"},
        {CAMERA, clip(0, "translation", CURVE, "LINEAR"), "2 times but 6 values"},
        {CAMERA, clip(0, "translation", PLACES, "BOUNCE"), "\"BOUNCE\" is not LINEAR"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(rows_of(cases[i][0], cases[i][1], NULL), cases[i][2]);
    texsim_error error;
    assert_refused(import("{\"asset\":{\"version\":\"1.0\"}}", NULL, &error), &error,
                   "not glTF 2.0");
}

TEST(survives_damage)
{
    const char *clips = test_text("%s,%s", clip(0, "rotation", PACKED_TURNS, "STEP"),
                                  clip(1, "translation", CURVE, "CUBICSPLINE"));
    byte_span glb = read_bytes(write_glb(document(NULL, "{\"children\":[1]}," CAMERA, clips)));
    sweep_camera_file(0, glb.data, glb.size);
}

static const char *replaced(const char *text, const char *old, const char *with)
{
    const char *at = strstr(text, old);
    assert_present(at);
    return test_text("%.*s%s%s", (int)(at - text), text, with, at + strlen(old));
}

TEST(any_valid_spelling_of_the_json_is_the_same_path)
{
    static const char *const changes[][3] = {
        {"\"byteOffset\":8,", "\"byteOffset\":8.0,", SLID},
        {"\"byteOffset\":8,", "\"byteOffset\":0.8e1,", SLID},
        {"\"camera\":0", "\"camera\":0.0", SLID},
        {"\"byteOffset\":8,", "\"byteOffset\":0,\"byteOffset\":8,", SLID},
        {"\"yfov\"", "\"zfar\":100000000000000000000,\"name\":\"\\u0000\",\"yfov\"", SLID},
        {"\"byteOffset\":8,", "\"byteOffset\":8.5,", "byteOffset is not a whole number"},
        {"\"byteOffset\":8,", "\"byteOffset\":\"8\",", "byteOffset is not a whole number"},
    };
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        texsim_error error;
        texsim_trace *trace = import(
            replaced(document(NULL, CAMERA, SLIDE), changes[i][0], changes[i][1]), NULL, &error);
        assert_contains(trace ? trace_rows_text(trace) : error.message, changes[i][2]);
        texsim_trace_free(trace);
    }
}

TEST(cameras_without_names_have_numbers)
{
    const char *nodes = CAMERA "," CAMERA "," CAMERA;
    const char *clips = test_text("%s,%s", SLIDE, clip(2, "translation", PLACES, "STEP"));
    assert_string_equal(rows_of(nodes, clips, NULL), SLID);
    assert_contains(heard.text, "number or name of another: 1, 2");
    assert_contains(rows_of(nodes, clips, "2"), "cut");
    assert_int_equal(heard.count, 0);
    assert_contains(rows_of(nodes, clips, "3"), "those that move are 1, 2");
    assert_string_equal(rows_of("{\"camera\":0,\"name\":\"2\"}," CAMERA "," CAMERA, clips, "2"),
                        SLID);
}

TEST(a_trace_is_never_saved_over_a_buffer)
{
    buffer data = {0};
    append_data(&data);
    const char *path = scratch_write("keys.bin", buffer_span(&data));
    buffer_free(&data);
    texsim_error error;
    texsim_trace *trace = import(document("keys.bin", CAMERA, SLIDE), NULL, &error);
    assert_ok(trace, &error);
    assert_refused(texsim_trace_save(trace, path, &error), &error, "this is an input");
    texsim_trace_free(trace);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_straight_move_is_its_keys_and_a_step_is_a_cut),
        cmocka_unit_test(parents_carry_the_camera),
        cmocka_unit_test(follows_arcs_and_cubic_curves),
        cmocka_unit_test(reads_an_animated_field_of_view),
        cmocka_unit_test(says_which_camera_and_animation_it_chose),
        cmocka_unit_test(finds_buffers_beside_the_file_or_inside_it),
        cmocka_unit_test(refuses_what_is_not_a_moving_camera),
        cmocka_unit_test(survives_damage),
        cmocka_unit_test(any_valid_spelling_of_the_json_is_the_same_path),
        cmocka_unit_test(cameras_without_names_have_numbers),
        cmocka_unit_test(a_trace_is_never_saved_over_a_buffer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
