/* texsim inspect, on real files. */
#include "base/text.h"
#include "io/file.h"
#include "support/files.h"
#include "support/program.h"
#include "support/test.h"
#include "support/textures.h"

#include <stdlib.h>
#include <string.h>

static void assert_matches_reference(const char *dds, const char *reference_path, const char *name)
{
    assert_status(RUN_TEXSIM("inspect", dds, "--png", scratch_path("drawn")), 0);
    image drawn = read_png(scratch_path(test_text("drawn/%s.png", name)));
    image reference = read_png(reference_path);
    int difference = largest_difference(&drawn, &reference);
    image_free(&drawn);
    image_free(&reference);
    if (difference > 1)
        fail_msg("%s differs from its reference by %d", dds, difference);
}

/* Gives how many files had a reference. */
static size_t check_folder(const char *folder)
{
    directory_listing listing = {0};
    texsim_error error;
    assert_ok(directory_list(folder, &listing, &error), &error);
    size_t compared = 0;
    for (size_t i = 0; i < listing.entries.count; i++) {
        const char *name = listing.entries.items[i].name, *path = test_text("%s/%s", folder, name);
        if (listing.entries.items[i].is_directory)
            compared += check_folder(path);
        if (!text_ends_with_folded(name, ".dds"))
            continue;
        const char *stem = test_text("%.*s", (int)strlen(name) - 4, name);
        const char *reference = test_text("%s/%s.png", folder, stem);
        /* BC3n's header does not say that its channels are moved. */
        if (file_examine(reference).kind == FILE_ABSENT || strstr(name, "BC3n")) {
            assert_status(RUN_TEXSIM("inspect", path, "--png", scratch_path("drawn")), 0);
            continue;
        }
        assert_matches_reference(path, reference, stem);
        compared++;
    }
    directory_listing_free(&listing);
    return compared;
}

TEST(every_dds_is_within_one_level_of_its_reference)
{
    assert_int_equal(check_folder(shared_path("real/dds")), 55);
}

TEST(a_real_pair_is_compared)
{
    const char *stem = shared_path("real/elden-ring/asset/aet/aet230");
    program_result result =
        RUN_TEXSIM("inspect", test_text("%s/aet230_090.tpf.dcx", stem),
                   test_text("%s/aet230_090_l.tpf.dcx", stem), "--only", "*_a", "--mip", "1");
    assert_status(result, 0);
    assert_contains(result.out, "AET230_090_a  256        512         3");
}

TEST(other_games_packages_are_read_and_a_consoles_is_refused)
{
    static const char *const cases[][2] = {
        {"ds3/sysenvtex.tpf", "GILM0010  BC6H    no    cube   128    128     1 "},
        {"er/sysenvtex.tpf.dcx", "RGBA16 float"},
        {"er-repacked/systex.tpf.dcx", "textures (54)"},
        {"dsr/m10_00_arch_01.tpf.dcx", "m10_00_arch_01  BC1"},
        {"modengine2-font/dbgfont14h.tpf", "textures (17)"},
    };
    const char *folder = shared_path("real/tpf-and-dcx");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        program_result result = RUN_TEXSIM("inspect", test_text("%s/%s", folder, cases[i][0]));
        assert_status(result, 0);
        assert_contains(result.out, cases[i][1]);
    }
    program_result result =
        RUN_TEXSIM("inspect", test_text("%s/bb-ps4/m21_00_ground_051_a.tpf.dcx", folder));
    assert_status(result, 2);
    assert_contains(result.err, "console TPF, for the PlayStation 4");
}

/* The smallest HD mip and the largest SD mip are close only if both were found and laid out right.
 */
TEST(real_halves_show_the_same_picture)
{
    program_result result = RUN_TEXSIM(
        "inspect", shared_path("real/spider-man-2/texture_C.texture"), "--json", "--mip", "2");
    assert_status(result, 0);
    const char *psnr = strstr(result.out, "\"psnr_db\": ");
    assert_present(psnr);
    assert_true(strtod(psnr + strlen("\"psnr_db\": "), NULL) > 30);
}

TEST(bad_usage_is_one_line_and_status_2)
{
    program_result result = RUN_TEXSIM("inspect", scratch_path("absent.dds"));
    assert_status(result, 2);
    assert_contains(result.err, "absent.dds");
    result = RUN_TEXSIM("inspect", scratch_write_text("a.dds", "DDS "), "--mip", "top");
    assert_status(result, 2);
    assert_contains(result.err, "--mip");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_dds_is_within_one_level_of_its_reference),
        cmocka_unit_test(a_real_pair_is_compared),
        cmocka_unit_test(other_games_packages_are_read_and_a_consoles_is_refused),
        cmocka_unit_test(real_halves_show_the_same_picture),
        cmocka_unit_test(bad_usage_is_one_line_and_status_2),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
