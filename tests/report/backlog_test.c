#include "report/backlog.h"

#include "support/files.h"
#include "support/lane.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

enum { RECORDS = 50000 };

TEST(many_batches_are_written_whole_and_in_order)
{
    texsim_error error;
    lane l = lane_create();
    csv_files tables = {0};
    look_log looks;
    output_set *set = output_set_create(scratch_path("backlog"), &error);
    assert_ok(set && csv_files_open(&tables, set, l.scene, &error) &&
                  look_log_create(&looks, 2, LOOK_LOG_CHANGES, &error) &&
                  lane_replay(&l, NULL, &error),
              &error);

    backlog b = {&tables, .looks = &looks};
    for (uint32_t i = 0; i < RECORDS; i++) {
        texsim_switch_record change = {.frame = i, .asset = TEXSIM_NONE};
        look_step step = {1, (uint16_t)i, i % 2 ? TEXSIM_LOOK_FULL : TEXSIM_LOOK_LOW};
        assert_ok(backlog_add_switch(&b, &change, &error) && backlog_add_look(&b, step, &error),
                  &error);
    }
    assert_ok(backlog_flush(&b, &error) && csv_files_finish(&tables, set, l.summary, &error) &&
                  output_set_commit(set, &error),
              &error);

    const char *line = strchr(read_text(scratch_path("backlog/switches.csv")), '\n');
    for (uint32_t i = 0; i < RECORDS; i++, line = strchr(line + 1, '\n'))
        assert_int_equal(strtoul(line + 1, NULL, 10), i);
    assert_string_equal(line, "\n");
    assert_int_equal(looks.changes.count, RECORDS);
    assert_int_equal(look_log_at(&looks, 1, RECORDS - 3), TEXSIM_LOOK_FULL);

    backlog_free(&b);
    look_log_free(&looks);
    csv_files_free(&tables);
    output_set_free(set);
    lane_free(&l);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(many_batches_are_written_whole_and_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
