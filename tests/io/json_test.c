/* JSON with our errors. */
#include "io/json.h"
#include "support/files.h"
#include "support/test.h"

#include <math.h>

TEST(a_fault_names_its_file_and_line)
{
    texsim_error error;
    assert_refused(
        json_read(scratch_write_text("a.json", "\xEF\xBB\xBF{\"a\": 1,\n\"a\": 2}"), &error),
        &error, "a.json:2: this is not valid JSON in UTF-8: duplicate");
}

TEST(numbers_and_names_are_always_valid)
{
    texsim_error error;
    char *text = json_take_text(json_pack("[oooo]", json_quantity(3), json_quantity(0.1),
                                          json_quantity(NAN), json_user_text("\xFF")),
                                &error);
    assert_ok(text, &error);
    assert_string_equal(text, "[\n  3,\n  0.1,\n  null,\n  \"\\\\xFF\"\n]\n");
    texsim_text_free(text);
    assert_refused(json_take_text(NULL, &error), &error, "out of memory");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fault_names_its_file_and_line),
        cmocka_unit_test(numbers_and_names_are_always_valid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
