/* Mod loaders' profiles: their folders, and their order. */
#include "games/elden_ring/import/mod_profile.h"

#include "base/array.h"
#include "support/damage.h"
#include "support/files.h"
#include "support/test.h"
#include "support/warnings.h"

#include <string.h>

#define ME3 "profileVersion = 'v1'\n"
#define MOD_ENGINE "[extension.mod_loader]\nenabled = true\n"

FUZZ_TARGET(loader_file);

static texsim_error error;
static warning_log warnings;

static int make_folders(void **state)
{
    (void)state;
    static const char *const folders[] = {"p/a",
                                          "p/b",
                                          "p/c",
                                          "p/Mixed/Case",
                                          "p/mod/patch",
                                          "p/mods/stone #2",
                                          "p/mods/off",
                                          "p/mods/new textures",
                                          "p/mods/base",
                                          "p/mods/overhaul",
                                          "p/mods/patch",
                                          "p/mods/menus",
                                          "p/not-this",
                                          "p/natives",
                                          "elsewhere/extra",
                                          "mnt/c/Games/mods/trees",
                                          "mnt/d/Games/ER mods (old)/trees"};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        scratch_write_text(test_text("%s/file", folders[i]), "");
    return 0;
}

/* The folders from the scratch folder on, each followed by a bar; NULL on failure. */
static const char *folders_of(const char *text)
{
    texsim_mod_profile *profile =
        mod_profile_load(scratch_write_text("p/profile", text), scratch_path("mnt"),
                         warning_log_start(&warnings), &error);
    const char *list = profile ? "" : NULL;
    size_t root = strlen(scratch_path("p")) - 1;
    for (size_t i = 0; profile && i < profile->folder_count; i++)
        list = test_text("%s%s|", list, profile->folders[i] + root);
    texsim_mod_profile_free(profile);
    return list;
}

static void assert_folders(const char *text, const char *expected)
{
    const char *folders = folders_of(text);
    assert_ok(folders, &error);
    assert_string_equal(folders, expected);
}

TEST(the_shared_profiles_give_their_orders)
{
    static const char *const cases[][2] = {
        {"config_eldenring.toml",
         "p/mod|mnt/d/Games/ER mods (old)/trees|p/mod/patch|p/mods/stone #2|"},
        {"plain.me3", "p|p/mods/new textures|mnt/c/Games/mods/trees|"},
        {"old-spellings.me3", "p/mods/base|p/../elsewhere/extra|"},
        {"ordered.me3", "p/mods/base|p/mods/overhaul|p/mods/patch|p/mods/menus|"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_folders(read_text(shared_path(test_text("cases/profiles/%s", cases[i][0]))),
                       cases[i][1]);
        assert_int_equal(warnings.count, 0);
    }
}

TEST(mod_engine_lets_its_first_mod_win)
{
    assert_folders(MOD_ENGINE "mods = [{path = 'a'}, {path = '.\\b\\'}, {path = 'a'}, {}]",
                   "p/b|p/a|");
    assert_folders(MOD_ENGINE "mods = [{path = 'E:\\gone'}, {path = 'a'}]", "p/a|");
    assert_contains(warnings.text, "mnt/e/gone, so that mod is left out");
    assert_folders("[extension.mod_loader]\nmods = [{path = 'a'}]", "");
    assert_contains(warnings.text, "lacks enabled = true");
}

TEST(a_folder_is_found_in_any_letter_case)
{
    assert_present(folders_of(MOD_ENGINE "mods = [{path = 'mixed\\CASE'}]"));
    assert_int_equal(warnings.count, 0);
}

TEST(me3_moves_linked_packages_as_a_run)
{
    assert_folders(ME3 "packages = [{id = 'a', path = 'a'}, {path = 'b'},"
                       " {path = 'c', load_after = [{id = 'a'}]}]",
                   "p/a|p/c|p/b|");
    /* A disabled package is dropped after the sort, so its links still hold. */
    assert_folders(ME3 "packages = [{id = 'a', path = 'a'}, {id = 'b', path = 'b'}, {path = 'c', "
                       "enabled = false, load_after = [{id = 'b'}], load_before = [{id = 'a'}]}]",
                   "p/b|p/a|");
    assert_folders("{\"profileVersion\": \"v1\", \"packages\": [{\"path\": \"a\"}]}", "p/a|");
    assert_folders(ME3 "supports = [{game = 'NR'}]\npackages = [{path = 'a'}]", "p/a|");
    assert_contains(warnings.text, "for Nightreign");
}

TEST(refuses_what_the_loaders_refuse)
{
    static const char *const cases[][2] = {
        {"a = 1", "profile: this is not a mod loader's profile"},
        {"profileVersion = 'v2'", "only v1"},
        {ME3 "supports = [{game = 'sekiro'}]", "is for sekiro"},
        {ME3 "[[packages]]\nid = 'a'", "package 1: it has no path"},
        {ME3 "[packages]\npath = 'a'", "must be a list of tables"},
        {ME3 "[[package]]\n[[packages]]", "one spelling"},
        {ME3 "packages = [{path = 'a', source = 'b'}]", "keep one"},
        {ME3 "packages = [{id = 'x', path = 'gone'}, {path = 'a', load_after = [{id = 'x'}]}]",
         "names \"x\""},
        {ME3 "packages = [{id = 'a', path = 'a', load_after = [{id = 'b'}]},"
             "{id = 'b', path = 'b', load_after = [{id = 'a'}]}]",
         "loop among a, b"},
        {MOD_ENGINE "mods = [{path = \"mods\\new\"}]", "mod 1: the path"},
        {MOD_ENGINE "mods = [{path = 'a', enabled = 'false'}]", "true or false"},
        {MOD_ENGINE "mods = [{path = 7}]", "text in quotes"},
        {MOD_ENGINE "mods = [{path = a}]", "profile:3: "}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(folders_of(cases[i][0]), &error, cases[i][1]);
    assert_refused(texsim_mod_profile_load(NULL, NULL, &error), &error, "needs a path");
}

static bool load(void *path, texsim_error *failure)
{
    texsim_mod_profile *profile = mod_profile_load(path, "absent", NULL, failure);
    texsim_mod_profile_free(profile);
    return profile != NULL;
}

TEST(survives_damage)
{
    static const char text[] =
        ME3 "n = 1.5 # c\ns = \"\"\"\\u00e9\\\n\"\"\"\n[[supports]]\ngame = 'er'\n"
            "[[packages]]\nid = \"a\"\npath = 'A'\nx.y = [true, {}]\n"
            "[[packages]]\nsource = 'b'\nload_before = [{id = 'a', optional = false}]\n";
    sweep_damage(loader_file, span_of_text(text), CUTS_MAY_PASS);
    sweep_damage(loader_file, span_of_text(MOD_ENGINE "mods = [{path = \"a\\\\b\"},]"),
                 CUTS_MAY_PASS);
    sweep_allocations(load, (void *)scratch_write_text("p/profile", text));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shared_profiles_give_their_orders),
        cmocka_unit_test(mod_engine_lets_its_first_mod_win),
        cmocka_unit_test(a_folder_is_found_in_any_letter_case),
        cmocka_unit_test(me3_moves_linked_packages_as_a_run),
        cmocka_unit_test(refuses_what_the_loaders_refuse),
        cmocka_unit_test(survives_damage),
    };
    return cmocka_run_group_tests(tests, make_folders, NULL);
}
