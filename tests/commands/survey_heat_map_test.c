/* The colours of a heat map, read back from its pixels. */
#include "commands/survey/heat_map.h"

#include "support/allocation.h"
#include "support/stage.h"
#include "support/test.h"

/* Two places side by side: 100 bytes on the left, and 400 on the right. With --pressure 4 they
 * have 10 and 40. */
static survey *survey_pair(const stage *s, int pressure)
{
    texsim_error error;
    texsim_options options = s->options;
    options.residency = TEXSIM_RESIDENCY_ON_DEMAND;
    options.pressure = pressure;
    survey *result = survey_create(&(survey_setup){s->scene, &options, .cell = 2}, &error);
    assert_ok(result, &error);
    return result;
}

static stage *open_pair(void)
{
    stage *s = stage_open("elden-ring");
    uint32_t row = stage_row(s, 20, 0, 1, 1.2);
    STAGE_INSTANCE(s, 1.6, row, stage_asset(s, 10, 90, TEXSIM_PIN_NONE));
    STAGE_INSTANCE(s, 4.4, row, stage_asset(s, 40, 360, TEXSIM_PIN_NONE));
    return s;
}

typedef struct pair_colours {
    rgba left, right;
} pair_colours;

static pair_colours draw_pair(heat_map map)
{
    texsim_error error;
    canvas c;
    map.title = "A pair";
    assert_ok(canvas_create(&c, 1200, 600, &error) && heat_map_draw(&map, &c, &error), &error);
    pair_colours colours = {*image_at(&c.picture, 300, 300), *image_at(&c.picture, 700, 300)};
    canvas_free(&c);
    return colours;
}

static int lightness(rgba c)
{
    return c.r + c.g + c.b;
}

static bool is_warm(rgba c)
{
    return c.r > c.b;
}

TEST(more_is_darker_and_over_the_budget_is_warm)
{
    survey *pair = survey_pair(open_pair(), 0);
    assert_true(pair->bytes[0] == 100 && pair->bytes[1] == 400);
    pair_colours plain = draw_pair((heat_map){pair, .budget = TEXSIM_NO_BUDGET});
    assert_true(lightness(plain.left) < lightness(COLOUR_PAPER));
    assert_true(lightness(plain.right) < lightness(plain.left));

    const uint64_t budgets[] = {0, 99, 100, 399, 400, 1000000};
    for (size_t i = 0; i < COUNT_OF(budgets); i++) {
        pair_colours judged = draw_pair((heat_map){pair, .budget = budgets[i]});
        assert_int_equal(is_warm(judged.left), 100 > budgets[i]);
        assert_int_equal(is_warm(judged.right), 400 > budgets[i]);
    }
    survey_free(pair);
}

TEST(a_rise_is_warm_and_a_fall_is_cool)
{
    stage *s = open_pair();
    survey *high = survey_pair(s, 0), *low = survey_pair(s, 4);
    pair_colours rise = draw_pair((heat_map){high, .base = low});
    pair_colours fall = draw_pair((heat_map){low, .base = high});
    pair_colours same = draw_pair((heat_map){low, .base = low});
    assert_true(is_warm(rise.left) && lightness(rise.right) < lightness(rise.left));
    assert_true(!is_warm(fall.left) && lightness(fall.right) < lightness(fall.left));
    assert_memory_equal(&same.left, &same.right, sizeof same.left);
    assert_true(lightness(same.left) > lightness(fall.left));
    survey_free(high);
    survey_free(low);
}

static bool encode(void *map, texsim_error *error)
{
    buffer png = {0};
    bool ok = heat_map_png(map, &png, error);
    buffer_free(&png);
    return ok;
}

TEST(every_allocation_can_fail)
{
    survey *pair = survey_pair(open_pair(), 0);
    const uint32_t marks[] = {1, 0};
    const char *const names[] = {"Gatefront", NULL};
    sweep_allocations(encode, &(heat_map){pair, NULL, "A pair", 200, marks, 2, names});
    survey_free(pair);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(more_is_darker_and_over_the_budget_is_warm),
        cmocka_unit_test(a_rise_is_warm_and_a_fall_is_cool),
        cmocka_unit_test(every_allocation_can_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
