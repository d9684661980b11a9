/* UTF-8 strings. */
#include "base/text.h"
#include "support/test.h"

#include <stdlib.h>

TEST(case_is_folded_for_ascii_alone)
{
    assert_true(text_equal_folded("AET230", "aet230"));
    assert_false(text_equal_folded("\xC3\x89", "\xC3\xA9"));
    assert_true(text_compare_folded("a", "B") < 0);
    assert_true(text_ends_with_folded("x_L.tpf", "_l.TPF"));
    assert_false(text_ends_with_folded("f", ".tpf") || text_starts_with_folded("m", "m60"));
}

TEST(patterns_match_whole_names)
{
    assert_true(text_matches("M60_*_0?", "m60_44_36_00"));
    assert_true(text_matches("**", ""));
    assert_false(text_matches("m60", "m60_") || text_matches("?", ""));
    assert_false(text_matches("*a*a*a*a*a*a*a*a*a*a*a*a*b",
                              "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"));
}

TEST(only_well_formed_utf8_is_valid)
{
    static const char *const invalid[] = {"\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80",
                                          "\xE2\x82", "\x80",         "\xE9t\xE9"};
    assert_int_equal(text_valid_length(span_of_text("a\xC3\xA9\xE2\x82\xAC\xF0\x9F\x8E\xAE")), 10);
    for (size_t i = 0; i < sizeof invalid / sizeof invalid[0]; i++)
        assert_int_equal(text_valid_length(span_of_text(invalid[i])), 0);
}

TEST(escaping_covers_both_sets_of_controls)
{
    char out[32];
    assert_string_equal(text_escape(out, sizeof out, "\x7F\xC2\x9B\xC3\xA9"), "");
    assert_string_equal(out, "\\x7F\\xC2\\x9B\xC3\xA9");
    assert_string_equal(text_escape(out, 4, "abcdef"), "def");
    assert_string_equal(text_escape(out, 5, "a\tb"), "\tb");
}

TEST(other_encodings_become_utf8)
{
    texsim_error error;
    buffer out = {0};
    assert_ok(text_decode((byte_span){(const uint8_t *)"a\0\x42\x30", 4}, "UTF-16LE", &out, &error),
              &error);
    assert_ok(text_decode(span_of_text("\x82\xA0"), "CP932", &out, &error), &error);
    assert_refused(text_decode(span_of_text("\x01\xD8"), "UTF-16LE", &out, &error), &error,
                   "not valid UTF-16LE");
    assert_int_equal(out.size, 7);
    assert_memory_equal(out.data, "a\xE3\x81\x82\xE3\x81\x82", 7);
    buffer_free(&out);
}

TEST(choices_are_whole_words_between_bars)
{
    size_t size = 0;
    assert_string_equal(texsim_choice_at("on|on-demand|x", 1, &size), "on-demand|x");
    assert_int_equal(size, 9);
    assert_null(texsim_choice_at("on|off", 2, NULL));
    assert_null(texsim_choice_at("on|off", TEXSIM_NONE, NULL));
    assert_null(texsim_choice_at(NULL, 0, &size));
    assert_int_equal(texsim_choice_find("on-demand|on", "on"), 1);
    assert_int_equal(texsim_choice_find("on|off", "on|off"), TEXSIM_NONE);
    assert_int_equal(texsim_choice_find("on|off", ""), TEXSIM_NONE);
}

TEST(separators_and_direction_marks_are_escaped)
{
    /* Built from pieces, since compilers warn of such marks in source text. */
    static const char marks[] = {'\xE2', '\x80', '\xAE', '\xE2', '\x80', '\xA8', '\xE2', '\x81',
                                 '\xA6', '\xD8', '\x9C', '\xE2', '\x80', '\xAF', 0};
    char out[64];
    text_escape(out, sizeof out, marks);
    assert_string_equal(out, "\\u202E\\u2028\\u2066\\u061C\xE2\x80\xAF");

    texsim_error error;
    char *shown = texsim_text_for_terminal("a\n\033\xC2\x9B\x9B\xE2\x80\xA9\xC3\xA9", &error);
    assert_string_equal(shown, "a\n\\x1B\\u009B\\x9B\\u2029\xC3\xA9");
    free(shown);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(case_is_folded_for_ascii_alone),
        cmocka_unit_test(patterns_match_whole_names),
        cmocka_unit_test(only_well_formed_utf8_is_valid),
        cmocka_unit_test(escaping_covers_both_sets_of_controls),
        cmocka_unit_test(other_encodings_become_utf8),
        cmocka_unit_test(choices_are_whole_words_between_bars),
        cmocka_unit_test(separators_and_direction_marks_are_escaped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
