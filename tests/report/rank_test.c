#include "report/rank.h"

#include "base/random.h"
#include "support/test.h"

#include <stdlib.h>

/* With many ties. */
static double score_of(const void *context, size_t index)
{
    return (double)(random_mix(*(const uint64_t *)context + index) % 20);
}

TEST(the_top_is_the_start_of_the_whole_order)
{
    texsim_error error;
    for (uint64_t seed = 0; seed < 200; seed++) {
        size_t count = 1 + seed, most = random_mix(seed) % (count + 1);
        ranked *all = rank_by(score_of, &seed, count, &error);
        ranked *top = rank_top(score_of, &seed, count, most, &error);
        assert_present(all);
        assert_present(top);
        for (size_t i = 0; i < most; i++) {
            assert_int_equal(top[i].index, all[i].index);
            assert_true(i == 0 || all[i - 1].score >= all[i].score);
        }
        free(all);
        free(top);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_top_is_the_start_of_the_whole_order)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
