#include "games/elden_ring/format/binder.h"

#include "base/array.h"
#include "games/elden_ring/format/dcx_write.h"
#include "support/damage.h"
#include "support/files.h"
#include "support/test.h"

FUZZ_TARGET(binder);

enum { FIRST_RECORD = 0x40, RECORD_SIZE = 36 };

static texsim_error error;

static buffer sample(byte_span second)
{
    binder_entry entries[] = {{"N:\\a\\First.flver", 200, span_of_text("one")},
                              {"second", -1, second}};
    buffer file = {0};
    assert_ok(binder_write(entries, COUNT_OF(entries), &file, &error), &error);
    return file;
}

static void assert_member(const binder *archive, size_t index, byte_span data, const char *text)
{
    buffer scratch = {0};
    byte_span content;
    assert_ok(binder_open_member(&archive->members[index], data, &scratch, &content, &error),
              &error);
    assert_string_equal(test_text("%.*s", (int)content.size, (const char *)content.data), text);
    buffer_free(&scratch);
}

TEST(reads_plain_and_wrapped_members)
{
    buffer wrapped = {0};
    assert_ok(dcx_write(COMPRESSION_ZLIB, 1, span_of_text("two"), &wrapped, &error), &error);
    buffer file = sample(buffer_span(&wrapped));
    binder archive = {0};
    assert_ok(binder_parse(buffer_span(&file), &archive, &error), &error);
    assert_int_equal(archive.member_count, 2);
    assert_string_equal(archive.label, "07D7R6");
    assert_string_equal(archive.members[0].name, "N:\\a\\First.flver");
    assert_int_equal(archive.members[0].id, 200);
    assert_member(&archive, 0, buffer_span(&file), "one");
    assert_member(&archive, 1, buffer_span(&file), "two");
    sweep_damage(binder, buffer_span(&file), CUTS_ARE_REFUSED);
    binder_free(&archive);
    buffer_free(&file);
    buffer_free(&wrapped);
}

TEST(inflates_a_flagged_member)
{
    buffer stream = {0};
    assert_ok(compress_append(COMPRESSION_ZLIB, 1, span_of_text("two"), &stream, &error), &error);
    buffer file = sample(buffer_span(&stream));
    buffer_patch_u32(&file, FIRST_RECORD + RECORD_SIZE, 0xC0);
    buffer_patch_u64(&file, FIRST_RECORD + RECORD_SIZE + 0x10, 3);
    binder archive = {0};
    assert_ok(binder_parse(buffer_span(&file), &archive, &error), &error);
    assert_member(&archive, 1, buffer_span(&file), "two");
    binder_free(&archive);
    buffer_free(&file);
    buffer_free(&stream);
}

TEST(reads_a_split_pair)
{
    buffer index = {0}, data = {0};
    binder archive = {0};
    binder_entry entry = {"x.tpf", 0, span_of_text("pixels")};
    assert_ok(binder_write_split(&entry, 1, &index, &data, &error), &error);
    assert_ok(binder_parse(buffer_span(&index), &archive, &error), &error);
    assert_true(archive.split);
    assert_ok(binder_check_data(&archive, buffer_span(&data), &error), &error);
    assert_member(&archive, 0, buffer_span(&data), "pixels");
    assert_refused(binder_check_data(&archive, buffer_span(&index), &error), &error, "BDF4");
    binder_free(&archive);
    buffer_free(&index);
    buffer_free(&data);
}

TEST(reads_big_endian_records_with_long_offsets_and_shift_jis)
{
    buffer file = {.big_endian = true};
    buffer_append(&file, "BND4\0\0\0\0\0\1\0\0", 12);
    buffer_u32(&file, 1);
    buffer_zeros(&file, 16);
    buffer_u64(&file, 28);
    buffer_zeros(&file, 9);
    buffer_u8(&file, 0x18); /* names and long offsets, not mirrored */
    buffer_align(&file, FIRST_RECORD);
    buffer_u64(&file, 0);
    buffer_u64(&file, 2);
    buffer_u64(&file, FIRST_RECORD + 31);
    buffer_u32(&file, FIRST_RECORD + 28);
    buffer_append(&file, "\x83\x41\0ok", 5);
    binder archive = {0};
    assert_ok(binder_parse(buffer_span(&file), &archive, &error), &error);
    assert_string_equal(archive.members[0].name, "\xE3\x82\xA2");
    assert_int_equal(archive.members[0].id, -1);
    assert_member(&archive, 0, buffer_span(&file), "ok");
    binder_free(&archive);
    buffer_free(&file);
}

TEST(names_what_is_wrong)
{
    static const struct {
        size_t at;
        uint32_t value;
        const char *words;
    } cases[] = {{0, 0x33444E42, "BND3 binder, from an older game"},
                 {0, 0, "not a binder"},
                 {0x0C, 0xFFFFFFFF, "the limit is"},
                 {0x0C, 1000000, "too short for the 1000000 members"},
                 {0x20, 28, "its format calls for 36"},
                 {FIRST_RECORD + 0x18, 0xFFFFFFFF, "ends inside the member"},
                 {FIRST_RECORD + 2 * RECORD_SIZE, 0xD800D800, "a member's name: the text is not"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        buffer file = sample(span_of_text("two"));
        buffer_patch_u32(&file, cases[i].at, cases[i].value);
        assert_refused(fuzz_binder(buffer_span(&file), &error), &error, cases[i].words);
        buffer_free(&file);
    }
}

TEST(refuses_names_that_would_swell_in_memory)
{
    enum { COUNT = 100 };
    binder_entry entries[COUNT] = {{.name = test_text("%01000d", 0)}};
    for (size_t i = 1; i < COUNT; i++)
        entries[i].name = "";
    buffer file = {0};
    assert_ok(binder_write(entries, COUNT, &file, &error), &error);
    for (size_t i = 1; i < COUNT; i++)
        buffer_patch_u32(&file, FIRST_RECORD + i * RECORD_SIZE + 0x20,
                         FIRST_RECORD + COUNT * RECORD_SIZE);
    assert_refused(fuzz_binder(buffer_span(&file), &error), &error, "far more text");

    file.size = 0;
    entries[0].name = test_text("%01025d", 0);
    assert_ok(binder_write(entries, 1, &file, &error), &error);
    assert_refused(fuzz_binder(buffer_span(&file), &error), &error, "longer than the limit");
    buffer_free(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_plain_and_wrapped_members),
        cmocka_unit_test(inflates_a_flagged_member),
        cmocka_unit_test(reads_a_split_pair),
        cmocka_unit_test(reads_big_endian_records_with_long_offsets_and_shift_jis),
        cmocka_unit_test(names_what_is_wrong),
        cmocka_unit_test(refuses_names_that_would_swell_in_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
