/* Reading files and folders. */
#include "io/file.h"
#include "support/files.h"
#include "support/test.h"

TEST(a_file_is_read_whole_or_in_part_up_to_its_limit)
{
    texsim_error error;
    buffer b = {0};
    const char *path = scratch_write_text("digits", "0123456789");
    assert_ok(file_read(path, 10, &b, &error), &error);
    assert_int_equal(b.size, 10);
    assert_ok(file_read_range(path, 7, UINT64_MAX, &b, &error), &error);
    assert_int_equal(b.size, 3);
    assert_memory_equal(b.data, "789", 3);
    assert_ok(file_read_range(path, UINT64_MAX, 1, &b, &error), &error);
    assert_int_equal(b.size, 0);
    assert_refused(file_read(path, 9, &b, &error), &error, "larger than the limit of 9 B");
    assert_refused(file_read(scratch_path(""), 9, &b, &error), &error, "this is a folder");
    assert_refused(file_read(scratch_path("none"), 9, &b, &error), &error, "none: cannot read");
    buffer_free(&b);
}

TEST(an_endless_device_is_read_only_up_to_the_limit)
{
    skip_on_windows("there is no /dev/zero");
    texsim_error error;
    buffer b = {0};
    assert_refused(file_read("/dev/zero", 3000000, &b, &error), &error, "larger than the limit");
    buffer_free(&b);
}

TEST(a_listing_is_sorted_and_follows_links)
{
    texsim_error error;
    directory_listing listing = {0};
    scratch_write_text("list/c/x", "");
    scratch_write_text("list/a", "");
    scratch_link("list/b", "c");
    assert_ok(directory_list(scratch_path("list"), &listing, &error), &error);
    assert_int_equal(listing.entries.count, 3);
    assert_string_equal(listing.entries.items[1].name, "b");
    assert_true(!listing.entries.items[0].is_directory && listing.entries.items[1].is_directory);
    directory_listing_free(&listing);
}

TEST(pipes_are_not_taken_from_a_folder)
{
    const char *file = scratch_write_text("pipes/file", "");
    scratch_pipe("pipes/fifo");
    scratch_link("pipes/link", "fifo");
    texsim_error error;
    directory_listing listing = {0};
    assert_ok(directory_list(scratch_path("pipes"), &listing, &error), &error);
    assert_int_equal(listing.entries.count, 1);
    directory_listing_free(&listing);
    assert_ok(file_require_regular(file, &error), &error);
    assert_refused(file_require_regular(scratch_path("pipes/link"), &error), &error,
                   "link: this is a pipe");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_read_whole_or_in_part_up_to_its_limit),
        cmocka_unit_test(an_endless_device_is_read_only_up_to_the_limit),
        cmocka_unit_test(a_listing_is_sorted_and_follows_links),
        cmocka_unit_test(pipes_are_not_taken_from_a_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
