/* The growing buffer. */
#include "base/bytes.h"
#include "support/allocation.h"
#include "support/test.h"

#include <stdlib.h>

TEST(numbers_take_the_buffer_s_byte_order)
{
    buffer b = {0};
    buffer_u16(&b, 0x0102);
    buffer_align(&b, 4);
    buffer_f32(&b, 1);
    b.big_endian = true;
    buffer_u64(&b, 0);
    buffer_patch_u32(&b, 10, 0x03040506);
    assert_int_equal(b.size, 16);
    assert_memory_equal(b.data, "\2\1\0\0\0\0\x80\x3F\0\0\3\4\5\6\0\0", 16);
    buffer_free(&b);
}

static bool write_text(void *context, texsim_error *error)
{
    (void)context;
    buffer b = {0};
    buffer_printf(&b, "%20d", 7);
    buffer_u32(&b, 0);
    buffer_patch_u32(&b, 20, 0x21212121);
    buffer_escaped(&b, "\t\xC3\xA9");
    char *text = buffer_take_text(&b, error);
    if (!text)
        return false;
    assert_string_equal(text, "                   7!!!!\\x09\xC3\xA9");
    free(text);
    return true;
}

TEST(a_failed_allocation_shows_at_the_end)
{
    sweep_allocations(write_text, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_take_the_buffer_s_byte_order),
        cmocka_unit_test(a_failed_allocation_shows_at_the_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
