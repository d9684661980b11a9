/* Sorting whole numbers. */
#include "base/random.h"
#include "base/sort.h"
#include "support/test.h"

TEST(it_is_stable_at_every_count_and_width)
{
    enum { MOST = 300, PAYLOAD_BITS = 16 };
    rng r = {1};
    for (size_t count = 0; count <= MOST; count++) {
        uint64_t entries[MOST], spare[MOST];
        uint64_t sum = 0;
        for (size_t i = 0; i < count; i++)
            sum += entries[i] = random_bits(&r) >> (PAYLOAD_BITS + count % 48) << PAYLOAD_BITS | i;
        const uint64_t *sorted = sort_by_high_bits(entries, spare, count, PAYLOAD_BITS);
        for (size_t i = 0; i < count; i++) {
            assert_true(i == 0 || sorted[i - 1] < sorted[i]);
            sum -= sorted[i];
        }
        assert_int_equal(sum, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_stable_at_every_count_and_width),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
