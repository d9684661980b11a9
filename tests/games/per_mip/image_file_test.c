/* The headers of PNG, JPEG and WebP images. */
#include "base/array.h"
#include "games/per_mip/image_file.h"
#include "support/damage.h"
#include "support/files.h"
#include "support/ktx2_writer.h"
#include "support/test.h"
#include "support/textures.h"
#include "texture/dds.h"

FUZZ_TARGET(image_file);

#define BYTES(text) \
    { \
        (const uint8_t *)(text), sizeof(text) - 1 \
    }
#define WEBP "RIFF\0\0\0\0WEBP"

static const char *described(byte_span bytes)
{
    image_file file;
    texsim_error error;
    if (!image_file_read(bytes, bytes.size, &file, &error))
        return test_text("%s", error.message);
    assert_true(file.texture.format == PIXEL_UNKNOWN && !file.has_mips);
    return test_text("%s %u x %u", file.kind, file.texture.width, file.texture.height);
}

TEST(each_kind_gives_its_size)
{
    static const struct {
        byte_span bytes;
        const char *text;
    } cases[] = {
        {BYTES("\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\1\x2C\0\0\0\7"), "PNG 300 x 7"},
        /* A thumbnail's frame, a table whose marker is among the frames', a restart, and fill. */
        {BYTES("\xFF\xD8\xFF\xE1\0\x0B\xFF\xC0\0\x11\x08\0\1\0\1\xFF\xC4\0\2\xFF\xD0\xFF\xFF\xC2\0"
               "\x11\x08\0\7\1\x2C"),
         "JPEG 300 x 7"},
        {BYTES(WEBP "VP8 \0\0\0\0\0\0\0\x9D\1\x2A\x2C\x41\7\x80"), "WebP 300 x 7"},
        {BYTES(WEBP "VP8L\0\0\0\0\x2F\x2B\x81\1\x10"), "WebP 300 x 7"},
        {BYTES(WEBP "VP8X\0\0\0\0\0\0\0\0\x2B\1\0\6\0\0"), "WebP 300 x 7"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(described(cases[i].bytes), cases[i].text);
        sweep_damage(image_file, cases[i].bytes, CUTS_ARE_REFUSED);
    }
}

TEST(refusals_name_their_cause)
{
    assert_contains(described((byte_span)BYTES("GIF89a")), "not a PNG, JPEG, WebP, DDS or KTX2");
    assert_contains(described((byte_span)BYTES("RIFF\0\0\0\0WAVEfmt ")), "not a WebP");
    assert_contains(described((byte_span)BYTES("\xFF\xD8\xFF\xDA\0\2")),
                    "before it gives its size");
    assert_contains(described((byte_span)BYTES("\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\1\0\0\0\0\0\7")),
                    "past the limit");
}

TEST(mips_are_found_in_dds_and_ktx2)
{
    texsim_error error;
    buffer pixels = {0}, files[2] = {{0}};
    texture_info texture =
        sample_texture((texture_info){PIXEL_BC7, .width = 16, .height = 8, .mips = 3}, &pixels);
    texture_info second = texture_mip_range(&texture, 1, 1);
    assert_ok(dds_write(&texture, &files[0], &error), &error);
    files[1] = ktx2_file_of(&texture, VK_BC7, 0, COMPRESSION_NONE);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        image_file file;
        texsim_form part = {0};
        assert_ok(image_file_read(buffer_span(&files[i]), files[i].size, &file, &error), &error);
        image_file_place_mips(&file, &(texsim_form){.file = "level.glb", .offset = 1000}, 1, 1,
                              &part);
        assert_int_equal(part.length, second.pixels.size);
        assert_memory_equal(files[i].data + (part.offset - 1000), second.pixels.data, part.length);
        sweep_damage(image_file, buffer_span(&files[i]), CUTS_MAY_PASS);
        buffer_free(&files[i]);
    }
    buffer_free(&pixels);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_gives_its_size),
        cmocka_unit_test(refusals_name_their_cause),
        cmocka_unit_test(mips_are_found_in_dds_and_ktx2),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
