/* Writing results so that a failure never damages earlier ones. */
#include "io/file.h"
#include "io/output.h"
#include "support/allocation.h"
#include "support/files.h"
#include "support/test.h"

#include <stdio.h>
#include <uv.h>

static size_t entries_in(const char *path)
{
    texsim_error error;
    directory_listing listing = {0};
    assert_ok(directory_list(path, &listing, &error), &error);
    size_t count = listing.entries.count;
    directory_listing_free(&listing);
    return count;
}

typedef struct result {
    const char *folder, *table, *marker, *extra;
} result;

static result write_old_result(const char *name)
{
    return (result){scratch_path(name), scratch_write_text(test_text("%s/table", name), "old"),
                    scratch_write_text(test_text("%s/marker", name), "old"),
                    scratch_write_text(test_text("%s/extra", name), "old")};
}

static output_set *stage_new_result(const result *r, texsim_error *error)
{
    output_set *set = output_set_create(r->folder, error);
    output_file *table = set ? output_set_open(set, "table", error) : NULL;
    if (table && output_write(table, "new", 3, error) && output_set_drop(set, "extra", error) &&
        output_set_put(set, "marker", span_of_text("new"), error))
        return set;
    output_set_free(set);
    return NULL;
}

static bool replace_result(void *context, texsim_error *error)
{
    const result *r = context;
    output_set *set = stage_new_result(r, error);
    bool ok = set && output_set_commit(set, error);
    output_set_free(set);
    if (!ok) {
        assert_string_equal(read_text(r->table), "old");
        assert_string_equal(read_text(r->marker), "old");
        assert_int_equal(entries_in(r->folder), 3);
    }
    return ok;
}

TEST(a_result_is_replaced_whole_or_not_at_all)
{
    result r = write_old_result("run");
    sweep_allocations(replace_result, &r);
    assert_string_equal(read_text(r.table), "new");
    assert_int_equal(entries_in(r.folder), 2);
}

TEST(a_commit_that_fails_midway_puts_the_old_files_back)
{
    texsim_error error;
    result r = write_old_result("midway");
    output_set *set = stage_new_result(&r, &error);
    assert_ok(set, &error);
    /* No file system takes a name this long, which shows only when it is renamed. */
    assert_ok(output_set_put(set, test_text("%0300d", 0), span_of_text(""), &error), &error);
    assert_refused(output_set_commit(set, &error), &error,
                   test_is_for_windows() ? "may be too long" : "name too long");
    output_set_free(set);
    assert_string_equal(read_text(r.marker), "old");
    assert_int_equal(entries_in(r.folder), 3);
}

TEST(an_abandoned_set_leaves_nothing)
{
    texsim_error error;
    output_set *set = output_set_create(scratch_path("abandoned"), &error);
    assert_ok(set && output_set_put(set, "deep/file", span_of_text("x"), &error), &error);
    assert_refused(output_set_open(set, "../file", &error), &error, "would leave this folder");
    output_set_free(set);
    assert_int_equal(file_examine(scratch_path("abandoned")).kind, FILE_ABSENT);
}

TEST(a_lone_file_goes_through_links_and_into_devices)
{
    texsim_error error;
    const char *target = scratch_write_text("target", "old");
    scratch_link("link", target);
    scratch_write_text("link", "new");
    assert_string_equal(read_text(target), "new");
    assert_refused(output_put("/dev/full", span_of_text("x"), &error), &error, "no space left");
}

TEST(a_file_is_not_taken_for_a_folder_nor_a_folder_for_a_file)
{
    texsim_error error;
    const char *target = scratch_write_text("target", "old");
    assert_refused(output_put(scratch_path(""), span_of_text("x"), &error), &error, "name a file");
    assert_refused(output_set_create(target, &error), &error, "this is a file; name a folder");
}

enum { RIVALS = 4, RIVAL_FILES = 60 };

typedef struct rival {
    const char *folder;
    uv_barrier_t *staged;
    char mark;
    bool committed;
} rival;

static void commit_with_the_others(void *context)
{
    rival *r = context;
    texsim_error error;
    output_set *set = output_set_create(r->folder, &error);
    bool ok = set != NULL;
    for (int i = 0; ok && i < RIVAL_FILES; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", i);
        ok = output_set_put(set, name, (byte_span){(uint8_t *)&r->mark, 1}, &error);
    }
    uv_barrier_wait(r->staged);
    r->committed = ok && output_set_commit(set, &error);
    output_set_free(set);
}

TEST(results_that_end_together_do_not_mix)
{
    const char *folder = scratch_path("contested");
    for (int round = 0; round < 8; round++) {
        uv_barrier_t staged;
        uv_thread_t threads[RIVALS];
        rival rivals[RIVALS];
        assert_int_equal(uv_barrier_init(&staged, RIVALS), 0);
        for (int i = 0; i < RIVALS; i++) {
            rivals[i] = (rival){folder, &staged, (char)('a' + i), false};
            assert_int_equal(uv_thread_create(&threads[i], commit_with_the_others, &rivals[i]), 0);
        }
        for (int i = 0; i < RIVALS; i++)
            uv_thread_join(&threads[i]);
        uv_barrier_destroy(&staged);
        for (int i = 0; i < RIVALS; i++)
            assert_true(rivals[i].committed);
        assert_int_equal(entries_in(folder), RIVAL_FILES);
        const char *winner = read_text(test_text("%s/0", folder));
        for (int i = 1; i < RIVAL_FILES; i++)
            assert_string_equal(read_text(test_text("%s/%d", folder, i)), winner);
    }
}

TEST(the_lock_of_a_killed_run_is_taken_over)
{
    texsim_error error;
    result r = write_old_result("abandoned");
    /* Written in place, it would be removed as the lock of that very write. */
    assert_int_equal(
        rename(scratch_write_text("lock", ".."), scratch_path("abandoned/.texsim-lock")), 0);
    assert_ok(replace_result(&r, &error), &error);
    assert_string_equal(read_text(r.marker), "new");
    assert_int_equal(entries_in(r.folder), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_result_is_replaced_whole_or_not_at_all),
        cmocka_unit_test(a_commit_that_fails_midway_puts_the_old_files_back),
        cmocka_unit_test(an_abandoned_set_leaves_nothing),
        cmocka_unit_test(a_lone_file_goes_through_links_and_into_devices),
        cmocka_unit_test(a_file_is_not_taken_for_a_folder_nor_a_folder_for_a_file),
        cmocka_unit_test(results_that_end_together_do_not_mix),
        cmocka_unit_test(the_lock_of_a_killed_run_is_taken_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
