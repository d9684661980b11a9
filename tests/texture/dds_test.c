/* DDS headers. */
#include "support/damage.h"
#include "support/test.h"
#include "support/textures.h"
#include "texture/dds.h"

#include <string.h>

FUZZ_TARGET(dds);

enum {
    HEIGHT_AT = 12,
    MIPS_AT = 28,
    PIXEL_FLAGS_AT = 80,
    CODE_AT = 84,
    BITS_AT = 88,
    MASKS_AT = 92
};
enum { CAPS2_AT = 112, DXGI_AT = 128, LAYERS_AT = 140, ALPHA_MODE_AT = 144, PIXELS_AT = 148 };

static const texture_info flat = {
    .format = PIXEL_BC3, .srgb = true, .width = 9, .height = 4, .mips = 4};
static const texture_info cube = {
    .format = PIXEL_BC6H, .shape = TEXTURE_CUBE, .width = 4, .height = 4, .mips = 2};
static const texture_info volume = {
    .format = PIXEL_BC7, .shape = TEXTURE_VOLUME, .width = 4, .height = 4, .depth = 3, .mips = 2};

static buffer file_of(texture_info shape)
{
    buffer pixels = {0}, file = {0};
    texture_info texture = sample_texture(shape, &pixels), back;
    texsim_error error;
    assert_ok(dds_write(&texture, &file, &error), &error);
    assert_ok(dds_read(buffer_span(&file), &back, &error), &error);
    assert_same_texture(&back, &texture);
    buffer_free(&pixels);
    return file;
}

static buffer legacy_file_of(texture_info shape, const char code[4])
{
    buffer file = file_of(shape);
    memcpy(file.data + CODE_AT, code, 4);
    memmove(file.data + DXGI_AT, file.data + PIXELS_AT, file.size - PIXELS_AT);
    file.size -= PIXELS_AT - DXGI_AT;
    return file;
}

/* These two free the file. */
static texture_info accepted(buffer file)
{
    texture_info texture;
    texsim_error error;
    assert_ok(dds_read(buffer_span(&file), &texture, &error), &error);
    buffer_free(&file);
    return texture;
}

static void refused(buffer file, const char *words)
{
    texture_info texture;
    texsim_error error;
    assert_refused(dds_read(buffer_span(&file), &texture, &error), &error, words);
    buffer_free(&file);
}

static buffer changed(buffer file, size_t offset, uint32_t value)
{
    overwrite(&file, offset, sizeof value, value);
    return file;
}

TEST(legacy_headers_give_the_format_and_the_shape)
{
    assert_int_equal(accepted(legacy_file_of(flat, "DXT4")).format, PIXEL_BC3_PREMULTIPLIED);
    assert_int_equal(accepted(legacy_file_of(cube, "ATI2")).shape, TEXTURE_CUBE);
    assert_int_equal(accepted(legacy_file_of(volume, "DXT5")).depth, 3);
    assert_int_equal(accepted(changed(legacy_file_of(flat, "DXT5"), MIPS_AT, 0)).mips, 1);
    refused(legacy_file_of(flat, "ETC1"), "\"ETC1\" is not read");
    refused(changed(legacy_file_of(cube, "DXT5"), CAPS2_AT, 0x600), "fewer than six faces");
}

static buffer masked_file(uint32_t flags, uint32_t red)
{
    texture_info shape = {.format = PIXEL_R8, .width = 2, .height = 2, .mips = 1};
    buffer file = changed(legacy_file_of(shape, "\0\0\0"), PIXEL_FLAGS_AT, flags);
    return changed(changed(file, BITS_AT, 8), MASKS_AT, red);
}

TEST(masks_give_the_format)
{
    assert_int_equal(accepted(masked_file(0x20000, 0xFF)).format, PIXEL_R8);
    refused(masked_file(0x40, 0xE0), "masks E0 0 0 0");
    refused(masked_file(0x80000, 0xFF), "flags 80000");
}

TEST(six_layers_are_one_cube_unless_six_are_there)
{
    assert_int_equal(accepted(changed(file_of(cube), LAYERS_AT, 6)).layers, 1);
    texture_info six = cube;
    six.layers = 6;
    assert_int_equal(accepted(file_of(six)).layers, 6);
    refused(changed(file_of(cube), LAYERS_AT, 2), "cut short");
}

TEST(dx10_headers_may_be_typeless_or_premultiplied)
{
    assert_false(accepted(changed(file_of(flat), DXGI_AT, 76)).srgb);
    assert_int_equal(accepted(changed(file_of(flat), ALPHA_MODE_AT, 2)).format,
                     PIXEL_BC3_PREMULTIPLIED);
    refused(changed(file_of(flat), DXGI_AT, 103), "DXGI format 103");
    refused(changed(file_of(flat), DXGI_AT, 0), "DXGI format 0");
}

TEST(impossible_sizes_are_refused)
{
    refused(changed(file_of(flat), HEIGHT_AT, 0), "empty");
    refused(changed(file_of(flat), HEIGHT_AT, 32769), "past the limit");
    refused(changed(file_of(flat), HEIGHT_AT, 32768), "cut short");
    refused(changed(file_of(flat), LAYERS_AT, UINT32_MAX), "layers are past the limit");
}

TEST(damage_is_survived)
{
    buffer samples[] = {file_of(flat), file_of(cube), file_of(volume), legacy_file_of(cube, "DXT3"),
                        masked_file(0x20000, 0xFF)};
    for (size_t i = 0; i < sizeof samples / sizeof *samples; i++) {
        /* a_mip_count_that_is_too_high_gives_the_whole_mips checks each cut. */
        sweep_damage(dds, buffer_span(&samples[i]), CUTS_MAY_PASS);
        buffer_free(&samples[i]);
    }
}

TEST(a_mip_count_that_is_too_high_gives_the_whole_mips)
{
    texture_info read = accepted(changed(file_of(flat), MIPS_AT, 5));
    assert_true(read.mips == 4 && read.claimed_mips == 5);
    read = accepted(changed(file_of(cube), MIPS_AT, 9));
    assert_true(read.mips == 2 && read.claimed_mips == 9);
    assert_int_equal(accepted(file_of(flat)).claimed_mips, 0);

    /* The mips of `flat` end at 48, 64, 80 and 96 bytes, and each of a cube's takes 6 x 16. */
    buffer file = file_of(flat), faces = file_of(cube);
    texsim_error error;
    for (size_t size = 0; size < file.size; size++) {
        size_t mips = size < PIXELS_AT + 48 ? 0 : (size - PIXELS_AT - 32) / 16;
        assert_int_equal(dds_read((byte_span){file.data, size}, &read, &error), mips > 0);
        assert_true(mips == 0 || (read.mips == mips && read.claimed_mips == 4));
    }
    for (size_t size = 0; size < faces.size; size++)
        assert_int_equal(dds_read((byte_span){faces.data, size}, &read, &error),
                         size == PIXELS_AT + 96);
    buffer_free(&file);
    buffer_free(&faces);
}

TEST(old_writers_headers_are_read)
{
    assert_int_equal(accepted(changed(legacy_file_of(flat, "DXT5"), 4, 24)).width, 9);
    buffer bare =
        changed(changed(legacy_file_of(flat, "DXT5"), PIXEL_FLAGS_AT, 0), PIXEL_FLAGS_AT - 4, 0);
    assert_int_equal(accepted(bare).format, PIXEL_BC3);
    assert_int_equal(accepted(changed(file_of(flat), PIXEL_FLAGS_AT, 0)).format, PIXEL_BC3);
    assert_int_equal(accepted(changed(masked_file(0x20000, 0xFF), CODE_AT, 'x')).format, PIXEL_R8);
    assert_int_equal(accepted(legacy_file_of(flat, "BC7")).format, PIXEL_BC7);
    assert_int_equal(accepted(legacy_file_of(flat, "BC7L")).format, PIXEL_BC7);
    assert_int_equal(accepted(legacy_file_of(flat, "BC6H")).format, PIXEL_BC6H);
    assert_int_equal(accepted(legacy_file_of(flat, "RXGB")).format, PIXEL_BC3_RED_IN_ALPHA);

    buffer wide =
        legacy_file_of((texture_info){PIXEL_RGB10A2, .width = 1, .height = 1, .mips = 1}, "\0\0\0");
    const uint32_t fields[] = {0x41, 0, 32, 0x3FF00000, 0xFFC00, 0x3FF, 0xC0000000};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        wide = changed(wide, PIXEL_FLAGS_AT + 4 * i, fields[i]);
    assert_int_equal(accepted(wide).format, PIXEL_RGB10A2);
}

TEST(a_header_alone_gives_the_shape_even_of_an_unknown_format)
{
    buffer file = file_of(flat);
    byte_span start = {file.data, DDS_HEAD_SIZE};
    texture_info read;
    texsim_error error;
    size_t pixels_at;
    assert_ok(dds_read_header(start, file.size, &read, &pixels_at, &error), &error);
    assert_true(read.mips == 4 && pixels_at == PIXELS_AT && read.pixels.size == 0);
    file = changed(file, DXGI_AT, 103);
    assert_refused(dds_read_header(start, file.size, &read, NULL, &error), &error, "DXGI format");
    assert_true(read.format == PIXEL_UNKNOWN && read.width == 9 && read.mips == 4);
    buffer_free(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(legacy_headers_give_the_format_and_the_shape),
        cmocka_unit_test(masks_give_the_format),
        cmocka_unit_test(six_layers_are_one_cube_unless_six_are_there),
        cmocka_unit_test(dx10_headers_may_be_typeless_or_premultiplied),
        cmocka_unit_test(impossible_sizes_are_refused),
        cmocka_unit_test(damage_is_survived),
        cmocka_unit_test(a_mip_count_that_is_too_high_gives_the_whole_mips),
        cmocka_unit_test(old_writers_headers_are_read),
        cmocka_unit_test(a_header_alone_gives_the_shape_even_of_an_unknown_format),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
