/* The manual's pages that start from the demo: their commands run, and print what the pages show.
 */
#include "base/array.h"
#include "support/files.h"
#include "support/program.h"
#include "support/test.h"

#include <string.h>

/* A made-up game stands in for the reader's, with a card to suit it. */
static const char *const stand_ins[][2] = {
    {"%GAME%", "demo/elden-ring/install"},
    {"%PROFILE%", "demo/elden-ring/my.profile"},
    {"--card 6GiB --reserve 3GiB", "--card 24MiB --reserve 6MiB"},
};

static const char hd_pack_in_me3[] = "profileVersion = \"v1\"\n[[packages]]\npath = \"hd-pack\"\n";

/* In the scratch folder, stopping at the first command that fails. */
static program_result run_as_typed(const char *commands)
{
    for (size_t i = 0; i < COUNT_OF(stand_ins); i++)
        for (const char *at; (at = strstr(commands, stand_ins[i][0]));)
            commands = test_text("%.*s%s%s", (int)(at - commands), commands, stand_ins[i][1],
                                 at + strlen(stand_ins[i][0]));
    const char *script = test_text(
        "set -e; cd \"$1\"; export XDG_CACHE_HOME=$1; texsim() { \"$0\" \"$@\"; }\n%s", commands);
    return RUN("bash", "-c", script, texsim_program(), scratch_path(""));
}

static const char *open_page(const char *name)
{
    static bool has_demo;
    if (!has_demo)
        assert_status(run_as_typed("texsim demo"), 0);
    has_demo = true;
    return read_text(source_path(name));
}

typedef struct block {
    const char *language, *text;
} block;

/* Moves `page` past its next fenced block. */
static bool next_block(const char **page, block *found)
{
    const char *fence = strstr(*page, "```");
    if (!fence)
        return false;
    const char *text = strchr(fence, '\n') + 1, *end = strstr(text, "```");
    assert_present(end);
    found->language = test_text("%.*s", (int)(text - fence) - 4, fence + 3);
    found->text = test_text("%.*s", (int)(end - text), text);
    *page = end + 3;
    return true;
}

/* Each line is a whole line of the output, in order. One that ends in dots stands for others. */
static void assert_printed(const char *output, const char *shown)
{
    output = test_text("\n%s", output);
    for (const char *end; (end = strchr(shown, '\n')); shown = end + 1) {
        const char *line = test_text("\n%.*s\n", (int)(end - shown), shown);
        if (strstr(line, "...\n"))
            continue;
        assert_contains(output, line);
        output = strstr(output, line) + 1;
    }
}

/* Runs the page from top to bottom. `statuses` has a digit for each block that runs. Returns all
 * that was printed. */
static const char *follow(const char *page, const char *statuses)
{
    const char *all = "", *last = "";
    for (block b; next_block(&page, &b);) {
        bool is_python = strcmp(b.language, "python") == 0;
        if (is_python || strcmp(b.language, "sh") == 0) {
            program_result result =
                run_as_typed(is_python ? test_text("python3 - <<'END'\n%sEND", b.text) : b.text);
            assert_status(result, *statuses++ - '0');
            last = result.out;
            all = test_text("%s%s", all, last);
        } else if (strcmp(b.language, "text") == 0) {
            assert_printed(last, b.text);
        }
    }
    assert_string_equal(statuses, "");
    return all;
}

TEST(the_three_ways_in_print_what_the_readme_shows)
{
    follow(open_page("README.md"), "100");
}

TEST(a_modder_gets_from_an_install_to_a_mod_that_fits)
{
    const char *page = open_page("docs/modders.md");
    scratch_write_text("demo/elden-ring/my.profile", hd_pack_in_me3);
    assert_contains(follow(page, "100"), "Fits          At the worst place");

    assert_status(run_as_typed("mv my-mod-lite demo/elden-ring"), 0);
    int loaders = 0;
    for (block b; next_block(&page, &b);) {
        if (strcmp(b.language, "toml") != 0)
            continue;
        const char *start = strstr(b.text, "[[packages]]") ? hd_pack_in_me3 : "";
        scratch_write_text("demo/elden-ring/my.profile", test_text("%s%s", start, b.text));
        program_result result =
            run_as_typed("texsim check %GAME% --profile %PROFILE% --card 6GiB --reserve 3GiB");
        assert_status(result, 0);
        assert_contains(result.out, "hd-pack +2.17 MiB, my-mod-lite +928 KiB");
        loaders++;
    }
    assert_int_equal(loaders, 2);
}

TEST(an_engine_programmer_gets_from_a_level_to_a_drive)
{
    assert_contains(follow(open_page("docs/engine-programmers.md"), "00000000"),
                    "On sata-ssd, the best is");
}

TEST(the_questions_about_a_replay_are_answered)
{
    const char *printed = follow(open_page("docs/questions.md"), "00000");
    assert_contains(printed, "Why: still ramping");
    assert_contains(printed, "Settling");
    assert_contains(printed, "the change in memory at the peak\n  aet003_347");
    assert_contains(printed, "The smallest budget tried that is large enough");
    assert_contains(printed, "All figures of the 4 runs");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_three_ways_in_print_what_the_readme_shows),
        cmocka_unit_test(a_modder_gets_from_an_install_to_a_mod_that_fits),
        cmocka_unit_test(an_engine_programmer_gets_from_a_level_to_a_drive),
        cmocka_unit_test(the_questions_about_a_replay_are_answered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
