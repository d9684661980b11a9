/* The map from names to indices. */
#include "base/names.h"
#include "support/files.h"
#include "support/test.h"

#include <stdlib.h>

TEST(finds_names_of_every_length_in_any_case)
{
    enum { NAMES = 600, LONGEST = 26 };
    texsim_error error;
    name_map map = {0};
    assert_int_equal(name_map_find(&map, "a"), TEXSIM_NONE);
    for (uint32_t i = 0; i < NAMES; i++) {
        const char *name = test_text("%.*s%u", (int)i % LONGEST, "zabcdefghijklmnopqrstuvwxy", i);
        assert_ok(name_map_add(&map, name, i, NULL, &error), &error);
    }
    for (uint32_t i = 0; i < NAMES; i++) {
        const char *name = test_text("%.*s%u", (int)i % LONGEST, "ZABCDEFGHIJKLMNOPQRSTUVWXY", i);
        uint32_t held = TEXSIM_NONE;
        assert_int_equal(name_map_find(&map, name), i);
        assert_ok(name_map_add(&map, name, NAMES, &held, &error), &error);
        assert_int_equal(held, i);
    }
    assert_int_equal(map.count, NAMES);
    name_map_free(&map);
}

TEST(folds_only_ascii_letters)
{
    texsim_error error;
    name_map map = {0};
    assert_ok(name_map_add(&map, "@[\xC3\x89", 0, NULL, &error), &error);
    assert_int_equal(name_map_find(&map, "@[\xC3\x89"), 0);
    assert_int_equal(name_map_find(&map, "`{\xC3\x89"), TEXSIM_NONE);
    assert_int_equal(name_map_find(&map, "@[\xC3\xA9"), TEXSIM_NONE);
    name_map_free(&map);
}

TEST(an_index_finds_rows_added_singly_or_together_and_stops_at_a_twin)
{
    enum { ROWS = 3000 };
    static struct {
        const char *name;
        double other;
    } table[ROWS];
    for (uint32_t i = 0; i < ROWS; i++)
        table[i].name = test_text("Row %u", i == ROWS - 2 ? 7 : i);
    named_rows rows = {table, sizeof *table};
    texsim_error error;
    name_index index = {0};
    assert_int_equal(name_index_find(&index, rows, "row 0"), TEXSIM_NONE);
    for (uint32_t total = 1; total <= 100; total++)
        assert_ok(name_index_extend(&index, rows, total, &error), &error);
    assert_int_equal(name_index_find(&index, rows, "row 100"), TEXSIM_NONE);
    assert_ok(name_index_extend(&index, rows, ROWS, &error), &error);
    assert_int_equal(index.count, ROWS - 2);
    for (uint32_t i = 0; i < ROWS - 2; i++)
        assert_int_equal(name_index_find(&index, rows, test_text("ROW %u", i)), i);
    free(index.entries);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_names_of_every_length_in_any_case),
        cmocka_unit_test(folds_only_ascii_letters),
        cmocka_unit_test(an_index_finds_rows_added_singly_or_together_and_stops_at_a_twin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
