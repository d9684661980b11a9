/* zstd and LZ4 frames. */
#include "base/array.h"
#include "codec/frame.h"
#include "support/damage.h"
#include "support/frames.h"
#include "support/sample_bytes.h"
#include "support/test.h"

FUZZ_TARGET(frame);

static const texsim_codec codecs[] = {TEXSIM_CODEC_ZSTD, TEXSIM_CODEC_LZ4};

TEST(content_of_any_size_comes_back_whether_or_not_its_size_is_stated)
{
    static const size_t sizes[] = {0, 1, 65535, 65536, 65537, 131072, 700001};
    texsim_error error;
    decompressor d = {0};
    for (size_t i = 0; i < 4 * COUNT_OF(sizes); i++) {
        buffer content = {0}, decoded = {0};
        sample_compressible(&content, i, sizes[i / 4]);
        byte_span stored = sample_frame(buffer_span(&content), codecs[i % 2], i / 2 % 2);
        assert_int_equal(frame_codec(stored), codecs[i % 2]);
        assert_ok(frame_decode(&d, stored, &decoded, &error), &error);
        assert_same_bytes(buffer_span(&decoded), buffer_span(&content));
        buffer_free(&content);
        buffer_free(&decoded);
    }
    decompressor_free(&d);
}

TEST(frames_that_follow_each_other_are_joined_and_skippable_ones_passed_over)
{
    texsim_error error;
    decompressor d = {0};
    for (size_t i = 0; i < COUNT_OF(codecs); i++) {
        byte_span frame = sample_frame(span_of_text("ab"), codecs[i], true);
        buffer stored = {0}, decoded = {0};
        if (codecs[i] == TEXSIM_CODEC_ZSTD)
            buffer_append(&stored, "\x50\x2A\x4D\x18\1\0\0\0x", 9);
        buffer_append(&stored, frame.data, frame.size);
        buffer_append(&stored, frame.data, frame.size);
        assert_ok(frame_decode(&d, buffer_span(&stored), &decoded, &error), &error);
        assert_same_bytes(buffer_span(&decoded), span_of_text("abab"));
        stored.size--;
        assert_refused(frame_decode(&d, buffer_span(&stored), &decoded, &error), &error,
                       "cut short");
        assert_ok(frame_decode(&d, frame, &decoded, &error), &error);
        assert_same_bytes(buffer_span(&decoded), span_of_text("ab"));
        buffer_free(&stored);
        buffer_free(&decoded);
    }
    decompressor_free(&d);
}

TEST(a_stated_size_past_the_limit_is_refused_at_once)
{
    static const uint8_t four_gib[] = {0x28, 0xB5, 0x2F, 0xFD, 0xE0, 0, 0, 0, 0, 1, 0, 0, 0};
    texsim_error error;
    assert_refused(fuzz_frame((byte_span){four_gib, sizeof four_gib}, &error), &error, "limit");
}

TEST(survives_damage)
{
    buffer content = {0};
    sample_compressible(&content, 1, 600);
    for (size_t i = 0; i < COUNT_OF(codecs); i++)
        sweep_damage(frame, sample_frame(buffer_span(&content), codecs[i], false),
                     CUTS_ARE_REFUSED);
    buffer_free(&content);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(content_of_any_size_comes_back_whether_or_not_its_size_is_stated),
        cmocka_unit_test(frames_that_follow_each_other_are_joined_and_skippable_ones_passed_over),
        cmocka_unit_test(a_stated_size_past_the_limit_is_refused_at_once),
        cmocka_unit_test(survives_damage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
