/* The command line itself: help, and what a mistake gets. */
#include "base/array.h"
#include "support/files.h"
#include "support/program.h"
#include "support/test.h"

#include <string.h>

TEST(every_command_has_help_with_an_example)
{
    program_result overview = RUN_TEXSIM("--help");
    assert_status(overview, 0);
    size_t count = 0;
    for (const char *line = strstr(overview.out, "\n  "); line;
         line = strstr(line + 1, "\n  "), count++) {
        const char *name = line + 3;
        int first = (int)strcspn(name, " ");
        int second = (int)strcspn(name + first + 1, " ");
        program_result help = RUN_TEXSIM(test_text("%.*s", first, name),
                                         test_text("%.*s", second, name + first + 1), "--help");
        assert_status(help, 0);
        assert_contains(help.out, test_text("example:\n  texsim %.*s", first + 1 + second, name));
    }
    /* An error lists all the commands, with commas between them. */
    size_t listed = 1;
    for (const char *at = strchr(RUN_TEXSIM("none").err, ','); at; at = strchr(at + 1, ','))
        listed++;
    assert_int_equal(count, listed);
    assert_contains(RUN_TEXSIM("help", "replay").out, "--linger SECONDS");
    assert_contains(RUN_TEXSIM("--version").out, "texsim " TEXSIM_VERSION);
}

TEST(help_groups_the_commands_by_use)
{
    static const char *const in_order[] = {"To check a mod:",
                                           "\n  check ",
                                           "\n  fit ",
                                           "To compare streaming policies",
                                           "\n  import gltf ",
                                           "\n  sweep ",
                                           "To replay a camera path",
                                           "\n  replay ",
                                           "\n  validate "};
    const char *rest = RUN_TEXSIM("--help").out;
    for (size_t i = 0; i < COUNT_OF(in_order); i++) {
        assert_contains(rest, in_order[i]);
        rest = strstr(rest, in_order[i]);
    }
}

TEST(a_mistake_gets_what_is_valid)
{
    static const char *const cases[][6] = {
        {"name a command: demo, check, fit"},
        {"the commands are demo, check, fit", "repaly"},
        {"elden-ring, sunset-overdrive", "import", "doom"},
        {"needs SCENE TRACE", "replay", "a"},
        {"'c' is one argument too many", "replay", "a", "b", "c"},
        {"no option --budgt; it takes --out", "replay", "--budgt", "1"},
        {"no option -o", "replay", "-o"},
        {"one of both|on-demand", "replay", "--residency", "lazy"},
        {"--out needs a value: DIR", "replay", "--out", "--json"},
        {"--json takes no value", "replay", "--json=yes"},
        {"--out is given twice", "demo", "--out=a", "--out=b"},
        {"no option --fps; it takes --json", "diff", "--fps=1"},
        {"sweep needs --vary", "sweep", "a", "b"},
        {"needs --instance NAME or --near", "explain", "a", "b"},
        {"--perfetto writes files", "replay", "a", "b", "--perfetto"},
        {"not a condition", "replay", "a", "b", "--fail-if=frames"},
        {"--odd: cannot read", "diff", "--", "--odd", "b"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        program_result result = RUN_TEXSIM(cases[i][1], cases[i][2], cases[i][3], cases[i][4]);
        assert_status(result, 2);
        assert_contains(result.err, cases[i][0]);
        assert_string_equal(result.out, "");
    }
}

TEST(an_unknown_game_is_called_unsupported)
{
    program_result result = RUN_TEXSIM("import", "sekiro", "Game", "--out", "scene");
    assert_status(result, 2);
    assert_contains(result.err, "the game 'sekiro' is not supported; import takes one of "
                                "gltf, elden-ring, sunset-overdrive, forza-horizon");
    assert_contains(RUN_TEXSIM("import").err, "name what to import: gltf, elden-ring");
}

TEST(help_groups_options_by_game)
{
    const char *help = RUN_TEXSIM("replay", "--help").out;
    const char *games = strstr(help, "options for elden-ring:");
    assert_present(games);
    assert_null(strstr(games + 1, "options for elden-ring:"));
    assert_contains(help, "  --policy ");
    assert_null(strstr(games, "  --policy "));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_has_help_with_an_example),
        cmocka_unit_test(help_groups_the_commands_by_use),
        cmocka_unit_test(a_mistake_gets_what_is_valid),
        cmocka_unit_test(an_unknown_game_is_called_unsupported),
        cmocka_unit_test(help_groups_options_by_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
