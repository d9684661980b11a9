/* JSON with our errors. */
#include "io/json.h"
#include "support/allocation.h"
#include "support/files.h"
#include "support/test.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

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

TEST(utf16_of_either_order_is_read)
{
    const char *const texts[] = {"\xFF\xFE[\0\"\0\xE9\0\"\0]\0", "\xFE\xFF\0[\0\"\0\xE9\0\"\0]"};
    for (size_t i = 0; i < 2; i++) {
        texsim_error error;
        json_t *value = json_parse((byte_span){(const uint8_t *)texts[i], 12}, &error);
        assert_ok(value, &error);
        assert_string_equal(json_string_value(json_array_get(value, 0)), "\xC3\xA9");
        json_decref(value);
    }
}

static bool parse_sample(void *context, texsim_error *error)
{
    json_t *value = json_parse(span_of_text(context), error);
    json_decref(value);
    return value != NULL;
}

/* This file's malloc is the one that the sweep can fail. */
static void *allocate(size_t size)
{
    void *memory = malloc(size);
    if (!memory)
        errno = ENOMEM;
    return memory;
}

TEST(a_lack_of_memory_is_not_called_bad_json)
{
    json_set_alloc_funcs(allocate, free);
    sweep_allocations(parse_sample, "{\"points\": [{\"x\": 1.5, \"map\": \"m60\"}, 2, [3]]}");
    json_set_alloc_funcs(malloc, free);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fault_names_its_file_and_line),
        cmocka_unit_test(numbers_and_names_are_always_valid),
        cmocka_unit_test(utf16_of_either_order_is_read),
        cmocka_unit_test(a_lack_of_memory_is_not_called_bad_json),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
