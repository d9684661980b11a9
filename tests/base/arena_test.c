/* The arena. */
#include "base/arena.h"
#include "support/test.h"

#include <stdalign.h>

TEST(its_memory_is_zeroed_aligned_and_never_moves)
{
    texsim_error error;
    arena a = {0};
    const char *first = arena_printf(&a, &error, "%s", "odd");
    for (size_t size = 1; size < 3000000; size *= 7) {
        uint8_t *bytes = arena_new(&a, size, 1, &error);
        assert_ok(bytes, &error);
        assert_int_equal((uintptr_t)bytes % alignof(max_align_t), 0);
        assert_int_equal(bytes[0] | bytes[size - 1], 0);
        bytes[size - 1] = 1;
    }
    assert_string_equal(first, "odd");
    assert_refused(arena_new(&a, SIZE_MAX / 2, 4, &error), &error, "out of memory");
    arena_free(&a);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_memory_is_zeroed_aligned_and_never_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
