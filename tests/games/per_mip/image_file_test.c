/* The headers of PNG, JPEG and WebP images. */
#include "base/array.h"
#include "games/per_mip/image_file.h"
#include "support/damage.h"
#include "support/files.h"
#include "support/test.h"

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_gives_its_size),
        cmocka_unit_test(refusals_name_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
