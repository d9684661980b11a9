/* GeoChunk archives, spelled out byte by byte. */
#include "games/forza_horizon/format/geochunk.h"
#include "support/damage.h"
#include "support/hex.h"
#include "support/test.h"
#include "support/textures.h"

FUZZ_TARGET(geochunk);

/* Three entries in groups of two, the second group beyond 4 GiB. */
static buffer spelled_table(void)
{
    buffer table = {0};
    hex_append(&table, "'PGZP' 65000000 20000000 03000000 02000000 02000000 02000000 00000000"
                       "00000000 01000000 03000000 00000000"
                       "7000000000000000  00000000 05000000 0030 0000  08000000 64000000 0800 0100"
                       "7800000001000000  10000000 C8000000 1F40 0100"
                       "30000000 00000000 0000 0000");
    return table;
}

#define FILE_SIZE UINT64_C(0x1000000A8)

TEST(stored_sizes_come_from_the_next_entry_less_the_padding)
{
    buffer table = spelled_table();
    texsim_error error;
    geochunk archive = {0};
    uint64_t size;
    assert_ok(geochunk_table_size((byte_span){table.data, 32}, FILE_SIZE, &size, &error), &error);
    assert_int_equal(size, table.size);
    assert_ok(geochunk_parse(buffer_span(&table), FILE_SIZE, &archive, &error), &error);
    const geochunk_entry *e = archive.entries;
    assert_true(e[0].offset == 0x70 && e[0].stored == 5 && e[0].method == GEOCHUNK_STORED);
    assert_true(e[1].stored == 0x100000010 && e[1].size == 100 && e[1].method == GEOCHUNK_DEFLATE);
    assert_true(e[2].offset == 0x100000088 && e[2].stored == 28 && e[2].method == GEOCHUNK_LZ4);

    const char *list =
        "<PREZIPPED>d:\\b\\zipcache\\pc\\scene\\a.dxt|0\r\nb.dxt|1\r\n<PREZIPPED>c|1\r\n";
    assert_ok(geochunk_parse_names(span_of_text(list), &archive, &error), &error);
    assert_string_equal(e[0].name, "scene\\a.dxt");
    assert_string_equal(e[1].name, "b.dxt");
    assert_string_equal(e[2].name, "c");
    assert_refused(geochunk_parse_names(span_of_text("a|0\n"), &archive, &error), &error,
                   "1 names and its archive has 3");
    geochunk_free(&archive);

    /* Version 100 gives two more bits to the method. */
    compression method;
    overwrite(&table, 4, 4, 100);
    assert_ok(geochunk_parse(buffer_span(&table), FILE_SIZE, &archive, &error), &error);
    assert_int_equal(archive.entries[2].stored, 31);
    assert_refused(geochunk_compression(&archive.entries[0], &method, &error), &error, "12288");
    geochunk_free(&archive);
    buffer_free(&table);
}

TEST(damage_is_named)
{
    static const struct {
        size_t offset;
        uint32_t value;
        const char *words;
    } faults[] = {{0, 0, "starts with PGZP"},  {4, 102, "version 102"},
                  {8, 0, "inside the header"}, {20, 0, "groups of 0"},
                  {16, UINT32_MAX, "limit"},   {68, 1, "entry 1 overlaps"},
                  {100, 0x31, "past the end"}};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        buffer table = spelled_table();
        geochunk archive = {0};
        texsim_error error;
        overwrite(&table, faults[i].offset, 4, faults[i].value);
        assert_refused(geochunk_parse(buffer_span(&table), FILE_SIZE, &archive, &error), &error,
                       faults[i].words);
        geochunk_free(&archive);
        buffer_free(&table);
    }
}

TEST(written_archives_read_back_on_each_side_of_a_full_group)
{
    static geochunk_member members[513];
    static const uint32_t counts[] = {0, 2, 512, 513};
    for (size_t i = 0; i < COUNT_OF(members); i++)
        members[i] = (geochunk_member){"a\\b", GEOCHUNK_STORED, 7, span_of_text("a|0\nb|0")};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        buffer file = {0}, names = {0};
        geochunk archive = {0};
        texsim_error error;
        geochunk_write(members, counts[i], &file, &names);
        assert_ok(geochunk_parse(buffer_span(&file), file.size, &archive, &error), &error);
        assert_ok(geochunk_parse_names(buffer_span(&names), &archive, &error), &error);
        assert_int_equal(archive.entry_count, counts[i]);
        for (uint32_t n = 0; n < counts[i]; n++) {
            assert_int_equal(archive.entries[n].stored, 7);
            assert_memory_equal(file.data + archive.entries[n].offset, "a|0\nb|0", 7);
        }
        if (counts[i] == 2)
            sweep_damage(geochunk, buffer_span(&file), CUTS_ARE_REFUSED);
        geochunk_free(&archive);
        buffer_free(&file);
        buffer_free(&names);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stored_sizes_come_from_the_next_entry_less_the_padding),
        cmocka_unit_test(damage_is_named),
        cmocka_unit_test(written_archives_read_back_on_each_side_of_a_full_group),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
