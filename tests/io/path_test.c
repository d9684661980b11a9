/* Paths as text. */
#include "io/path.h"
#include "support/files.h"
#include "support/test.h"

#include <stdlib.h>

static void expect(char *path, const char *expected)
{
    assert_present(path);
    assert_string_equal(path, expected);
    free(path);
}

TEST(paths_join_and_split)
{
    texsim_error error;
    expect(path_join("a/", "b", &error), "a/b");
    expect(path_join("a", "C:\\b", &error), "C:\\b");
    expect(path_join(NULL, "b", &error), "b");
    expect(path_parent("a/b//", &error), "a");
    expect(path_parent("/a", &error), "/");
    expect(path_parent("a", &error), ".");
    expect(path_parent("C:\\a", &error), "C:\\");
    if (test_is_for_windows())
        expect(path_parent("//server/share/", &error), "//server/share/");
    assert_string_equal(path_name("N:\\GR\\a.tif"), "a.tif");
}

TEST(a_name_from_an_archive_cannot_leave_its_folder)
{
    static const char *const leaving[] = {"",    "/etc/x",     "..", "a/../../x", "a\\..\\..\\x",
                                          "C:x", "\\\\host\\x"};
    assert_true(path_stays_inside("a/..b/c..d"));
    for (size_t i = 0; i < sizeof leaving / sizeof leaving[0]; i++)
        assert_false(path_stays_inside(leaving[i]));
}

TEST(the_way_between_folders_goes_by_whole_names)
{
    texsim_error error;
    scratch_write_text("scene/deep/f", "");
    scratch_write_text("scenery/f", "");
    expect(path_relative(scratch_path("scene/deep"), scratch_path("scenery"), &error),
           "../../scenery");
    expect(path_relative(scratch_path("scene"), scratch_path("scene/deep/f"), &error), "deep/f");
    expect(path_relative(scratch_path("scene/deep"), scratch_path("scene/"), &error), "..");
    expect(path_relative(scratch_path("scene"), scratch_path("scene"), &error), ".");
    const char *root = test_is_for_windows() ? "C:/" : "/";
    expect(path_relative(scratch_path("scene"), root, &error), root);
    assert_refused(path_relative(scratch_path("none"), "/", &error), &error, "no such file");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_join_and_split),
        cmocka_unit_test(a_name_from_an_archive_cannot_leave_its_folder),
        cmocka_unit_test(the_way_between_folders_goes_by_whole_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
