/* Asset files with seeded pixels, and scenes on them. */
#include "support/forms.h"

#include "base/random.h"
#include "games/elden_ring/format/dcx_write.h"
#include "games/elden_ring/format/tpf_write.h"
#include "games/sunset_overdrive/demo/texture_write.h"
#include "support/files.h"
#include "support/kraken_writer.h"
#include "support/test.h"

#define PIXEL_RUN 64 /* equal bytes, so that every codec shrinks them */

/* Frees the buffer. */
static byte_span keep(buffer *bytes)
{
    assert_false(bytes->failed);
    byte_span kept = read_bytes(scratch_write(".sample", buffer_span(bytes)));
    buffer_free(bytes);
    return kept;
}

static texture_info sample_texture(uint32_t side, buffer *pixels)
{
    texsim_error error;
    assert_ok(buffer_resize(pixels, (size_t)side * side, &error), &error);
    for (size_t i = 0; i < pixels->size; i++)
        pixels->data[i] = (uint8_t)random_mix(i / PIXEL_RUN + side);
    return (texture_info){.format = PIXEL_BC7,
                          .width = side,
                          .height = side,
                          .depth = 1,
                          .layers = 1,
                          .mips = 1,
                          .pixels = buffer_span(pixels)};
}

byte_span sample_package(uint32_t side, compression method)
{
    texsim_error error;
    buffer pixels = {0}, package = {0}, file = {0};
    tpf_source source = {"sample", sample_texture(side, &pixels)};
    assert_ok(tpf_write(&source, 1, &package, &error), &error);
    buffer_free(&pixels);
    if (method == COMPRESSION_NONE)
        return keep(&package);
    if (method == COMPRESSION_KRAKEN)
        kraken_write_dcx(buffer_span(&package), &file);
    else
        assert_ok(dcx_write(method, COMPRESS_FAST, buffer_span(&package), &file, &error), &error);
    buffer_free(&package);
    return keep(&file);
}

byte_span sample_sd(uint32_t side, bool declares_hd, bool compressed)
{
    texsim_error error;
    buffer sd_pixels = {0}, hd_pixels = {0}, file = {0};
    texture_info sd = sample_texture(side, &sd_pixels), hd = sample_texture(2 * side, &hd_pixels);
    assert_ok(sunset_texture_write(&sd, declares_hd ? &hd : NULL, compressed, &file, &error),
              &error);
    buffer_free(&sd_pixels);
    buffer_free(&hd_pixels);
    return keep(&file);
}

byte_span sample_hd(uint32_t sd_side, bool compressed)
{
    texsim_error error;
    buffer pixels = {0}, file = {0};
    texture_info hd = sample_texture(2 * sd_side, &pixels);
    assert_ok(sunset_texture_write_hd(&hd, compressed, &file, &error), &error);
    buffer_free(&pixels);
    return keep(&file);
}

texsim_scene *forms_scene(const char *game)
{
    texsim_error error;
    texsim_scene *scene = texsim_scene_create(game, scratch_path("."), &error);
    assert_ok(scene, &error);
    return scene;
}

uint32_t forms_add(texsim_scene *scene, texsim_form form)
{
    texsim_error error;
    texsim_asset asset = {.name = test_text("asset%u", scene->asset_count)};
    form.exists = true;
    asset.forms[TEXSIM_LOW] = form;
    assert_ok(texsim_scene_add_asset(scene, &asset, &error), &error);
    return scene->asset_count - 1;
}

uint32_t forms_add_package(texsim_scene *scene, const char *file, uint32_t side, compression method)
{
    byte_span stored = sample_package(side, method);
    scratch_write(file, stored);
    return forms_add(scene, (texsim_form){.bytes = sample_package(side, COMPRESSION_NONE).size,
                                          .stored = stored.size,
                                          .codec = compression_codec(method),
                                          .file = file});
}
