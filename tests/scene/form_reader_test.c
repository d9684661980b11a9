/* Reading each kind of payload from its file. */
#include "base/array.h"
#include "codec/compress.h"
#include "games/forza_horizon/format/layer_file.h"
#include "scene/form_reader.h"
#include "support/damage.h"
#include "support/files.h"
#include "support/forms.h"
#include "support/frames.h"
#include "support/test.h"

#include <string.h>

typedef struct expectation {
    const texsim_scene *scene;
    uint32_t asset;
    texsim_level form;
    byte_span content;
} expectation;

static bool reads_as_expected(void *context, texsim_error *error)
{
    const expectation *e = context;
    form_reader *r = form_reader_create(e->scene, error);
    byte_span content;
    bool ok = r && form_reader_read(r, e->asset, e->form, &content, error);
    if (ok) {
        assert_int_equal(content.size, e->content.size);
        assert_memory_equal(content.data, e->content.data, content.size);
    }
    form_reader_free(r);
    return ok;
}

static void assert_reads(expectation e)
{
    sweep_allocations(reads_as_expected, &e);
}

static void assert_form_refused(texsim_scene *scene, texsim_form form, const char *words)
{
    texsim_error error;
    expectation e = {scene, forms_add(scene, form), TEXSIM_LOW, {0}};
    assert_refused(reads_as_expected(&e, &error), &error, words);
}

TEST(a_package_is_unwrapped_whatever_the_table_says_of_it)
{
    texsim_scene *scene = forms_scene("elden-ring");
    const compression methods[] = {COMPRESSION_NONE, COMPRESSION_KRAKEN, COMPRESSION_ZSTD,
                                   COMPRESSION_ZLIB};
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        scratch_write("package", sample_package(32, methods[i]));
        uint32_t asset = forms_add(
            scene, (texsim_form){.bytes = 1, .codec = TEXSIM_CODEC_LZ4, .file = "package"});
        assert_reads((expectation){scene, asset, TEXSIM_LOW, sample_package(32, COMPRESSION_NONE)});
    }
    byte_span whole = sample_package(32, COMPRESSION_NONE);
    scratch_write("cut.tpf", (byte_span){whole.data, whole.size - 1});
    assert_form_refused(scene, (texsim_form){.file = "cut.tpf"}, "cut.tpf");
    texsim_scene_free(scene);
}

TEST(both_halves_of_a_sunset_texture_are_read)
{
    texsim_error error;
    texsim_scene *scene = forms_scene("sunset-overdrive");
    texsim_asset asset = {.name = "wall", .low_width = 32};
    asset.forms[TEXSIM_LOW] = (texsim_form){.exists = true, .file = "sd"};
    asset.forms[TEXSIM_FULL] = (texsim_form){.exists = true, .bytes = 64 * 64, .file = "hd"};
    assert_ok(texsim_scene_add_asset(scene, &asset, &error), &error);
    for (int compressed = 0; compressed <= 1; compressed++) {
        scratch_write("sd", sample_sd(32, true, compressed));
        scratch_write("hd", sample_hd(32, compressed));
        assert_reads((expectation){scene, 0, TEXSIM_LOW, sample_sd(32, true, compressed)});
        assert_reads((expectation){scene, 0, TEXSIM_FULL, sample_hd(32, false)});
    }
    assert_form_refused(scene, (texsim_form){.file = "hd"}, "hd");
    texsim_scene_free(scene);
}

TEST(an_archive_entry_has_the_codec_that_the_scene_gives)
{
    texsim_error error;
    texsim_scene *scene = forms_scene("an-engine-of-ones-own");
    byte_span content = sample_hd(16, false);
    const compression methods[] = {COMPRESSION_NONE, COMPRESSION_DEFLATE, COMPRESSION_LZ4,
                                   COMPRESSION_ZSTD};
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        buffer archive = {0};
        buffer_zeros(&archive, 100);
        assert_ok(compress_append(methods[i], COMPRESS_FAST, content, &archive, &error), &error);
        texsim_form form = {.bytes = content.size,
                            .codec = compression_codec(methods[i]),
                            .file = "archive",
                            .offset = 100,
                            .length = archive.size - 100};
        buffer_zeros(&archive, 100);
        scratch_write("archive", buffer_span(&archive));
        buffer_free(&archive);
        assert_reads((expectation){scene, forms_add(scene, form), TEXSIM_LOW, content});
        form.bytes++;
        if (methods[i] == COMPRESSION_ZSTD) /* a frame has its own size */
            assert_reads((expectation){scene, forms_add(scene, form), TEXSIM_LOW, content});
        else if (methods[i] != COMPRESSION_NONE)
            assert_form_refused(scene, form, "in the entry at offset 100");
        form.length += 101;
        assert_form_refused(scene, form, "but the scene expects");
    }
    texsim_scene_free(scene);
}

TEST(an_entry_of_forza_must_be_one_of_its_files)
{
    texsim_scene *scene = forms_scene("forza-horizon");
    buffer file = {0};
    layer_file_write(&(layer_file){.name = "grass", .kind = LAYER_NORMAL}, &file);
    scratch_write("layer", buffer_span(&file));
    uint32_t asset = forms_add(scene, (texsim_form){.file = "layer"});
    assert_reads((expectation){scene, asset, TEXSIM_LOW, buffer_span(&file)});
    assert_form_refused(scene, (texsim_form){.file = "layer", .offset = 1}, "at offset 1");
    buffer_free(&file);
    texsim_scene_free(scene);
}

TEST(what_is_not_a_file_is_refused_without_waiting)
{
    texsim_scene *scene = forms_scene("elden-ring");
    if (test_is_for_windows())
        scratch_write_text("pipe/a folder stands in for it", "");
    else
        scratch_pipe("pipe");
    assert_form_refused(scene, (texsim_form){.file = "pipe"}, "not an ordinary file");
    assert_form_refused(scene, (texsim_form){.file = "absent"}, "the file is missing");
    assert_form_refused(scene, (texsim_form){.bytes = 1}, "names no file");
    texsim_scene_free(scene);
}

TEST(a_frame_is_undone_before_the_games_own_wrapping)
{
    byte_span package = sample_package(32, COMPRESSION_NONE), sd = sample_sd(32, false, true);
    const struct {
        const char *game;
        byte_span framed, content;
    } cases[] = {{"elden-ring", package, package},
                 {"elden-ring", sample_package(32, COMPRESSION_ZLIB), package},
                 {"sunset-overdrive", sd, sd},
                 {"my-engine", sd, sd}};
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        texsim_scene *scene = forms_scene(cases[i / 2].game);
        texsim_codec codec = i % 2 ? TEXSIM_CODEC_LZ4 : TEXSIM_CODEC_ZSTD;
        scratch_write("frame", sample_frame(cases[i / 2].framed, codec, false));
        uint32_t asset =
            forms_add(scene, (texsim_form){.codec = TEXSIM_CODEC_LZ4, .file = "frame"});
        assert_reads((expectation){scene, asset, TEXSIM_LOW, cases[i / 2].content});
        texsim_scene_free(scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_package_is_unwrapped_whatever_the_table_says_of_it),
        cmocka_unit_test(both_halves_of_a_sunset_texture_are_read),
        cmocka_unit_test(an_archive_entry_has_the_codec_that_the_scene_gives),
        cmocka_unit_test(an_entry_of_forza_must_be_one_of_its_files),
        cmocka_unit_test(what_is_not_a_file_is_refused_without_waiting),
        cmocka_unit_test(a_frame_is_undone_before_the_games_own_wrapping),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
