#include "draw/canvas.h"

#include "base/array.h"
#include "base/random.h"
#include "support/test.h"

#include <math.h>
#include <string.h>

#define SIDE 64
#define BLACK ((rgba){0, 0, 0, 255})

static canvas blank(void)
{
    canvas c;
    texsim_error error;
    assert_ok(canvas_create(&c, SIDE, SIDE, &error), &error);
    return c;
}

/* The area inked in black, in pixels, within a rectangle. */
static double ink_within(const canvas *c, canvas_rect rect)
{
    double ink = 0;
    for (uint32_t y = (uint32_t)rect.top; y < rect.bottom; y++)
        for (uint32_t x = (uint32_t)rect.left; x < rect.right; x++)
            ink += 1 - image_at(&c->picture, x, y)->r / 255.0;
    return ink;
}

static double take_ink(canvas *c)
{
    double ink = ink_within(c, c->clip);
    canvas_free(c);
    return ink;
}

TEST(a_fill_inks_the_share_of_each_pixel_that_it_covers)
{
    canvas c = blank();
    canvas_fill(&c, (canvas_rect){1.5, 2, 4, 3.25}, BLACK);
    assert_int_equal(image_at(&c.picture, 1, 2)->r, 128);
    assert_int_equal(image_at(&c.picture, 2, 2)->r, 0);
    assert_int_equal(image_at(&c.picture, 2, 3)->r, 191);
    assert_near(take_ink(&c), 2.5 * 1.25, 0.02);
}

TEST(a_line_has_the_same_weight_at_every_angle)
{
    for (int degrees = 0; degrees < 360; degrees += 15) {
        canvas c = blank();
        double angle = degrees * acos(-1) / 180;
        canvas_point end = {32 + 25 * cos(angle), 32 + 25 * sin(angle)};
        canvas_line(&c, (canvas_point){32, 32}, end, 2, BLACK);
        assert_near(take_ink(&c), 25 * 2 + acos(-1), 2.5);
    }
}

TEST(discs_rings_and_dashes_have_their_areas)
{
    canvas c = blank();
    canvas_disc(&c, (canvas_point){30.3, 31}, 10, BLACK);
    assert_near(take_ink(&c), acos(-1) * 100, 1);
    c = blank();
    canvas_ring(&c, (canvas_point){30.3, 31}, 10, 2, BLACK);
    assert_near(take_ink(&c), 2 * acos(-1) * 10 * 2, 1);
    c = blank();
    canvas_dashes(&c, (canvas_point){0, 8}, (canvas_point){SIDE, 8}, 2, BLACK);
    assert_near(take_ink(&c), 4 * 9 * 2, 1);
}

TEST(nothing_is_drawn_outside_the_clip_whatever_the_coordinates)
{
    const double values[] = {-1e300, -1e9, -3, 0, 20.5, 31, 70, 1e9, 1e300, INFINITY, NAN};
    const canvas_rect clip = {16, 16, 48, 48};
    canvas c = blank();
    canvas inner = canvas_within(&c, clip);
    rng seed = {7};
    for (int round = 0; round < 500; round++) {
        double v[4];
        for (size_t i = 0; i < COUNT_OF(v); i++)
            v[i] = values[random_below(&seed, COUNT_OF(values))];
        canvas_point a = {v[0], v[1]}, b = {v[2], v[3]};
        canvas_fill(&inner, (canvas_rect){a.x, a.y, b.x, b.y}, BLACK);
        canvas_line(&inner, a, b, 3, BLACK);
        canvas_dashes(&inner, a, b, 3, BLACK);
        canvas_disc(&inner, a, 5, BLACK);
        canvas_text(&inner, a, CANVAS_CENTRE, BLACK, "text");
    }
    double inside = ink_within(&c, clip);
    assert_true(inside > 0);
    assert_near(take_ink(&c), inside, 1e-9);
}

TEST(text_keeps_to_its_side_of_the_anchor)
{
    canvas c = blank();
    canvas_text(&c, (canvas_point){32, 32}, CANVAS_RIGHT, BLACK, "ab");
    canvas_rect box = {32 - canvas_text_width("ab"), 32 - 13, 32, 32 + 13};
    double inside = ink_within(&c, box);
    assert_true(inside > 20);
    assert_near(take_ink(&c), inside, 1e-9);
}

TEST(a_character_that_the_font_lacks_is_one_question_mark)
{
    canvas foreign = blank(), plain = blank();
    canvas_text(&foreign, (canvas_point){2, 32}, CANVAS_LEFT, BLACK, "\xE6\x9D\xB1\n\x7Fx");
    canvas_text(&plain, (canvas_point){2, 32}, CANVAS_LEFT, BLACK, "???x");
    assert_memory_equal(foreign.picture.pixels, plain.picture.pixels, sizeof(rgba) * SIDE * SIDE);
    canvas_free(&foreign);
    canvas_free(&plain);
}

TEST(accents_greek_and_cyrillic_have_their_own_shapes)
{
    const char *const letters[] = {"?", "e", "\xC3\xA9", "\xCE\xA9", "\xD0\x96"};
    double inks[COUNT_OF(letters)];
    for (size_t i = 0; i < COUNT_OF(letters); i++) {
        canvas c = blank();
        canvas_text(&c, (canvas_point){2, 32}, CANVAS_LEFT, BLACK, letters[i]);
        inks[i] = take_ink(&c);
        for (size_t before = 0; before < i; before++)
            assert_true(fabs(inks[i] - inks[before]) > 1);
    }
}

/* The room that glyphs are drawn in is asserted to be enough. */
TEST(every_character_can_be_drawn)
{
    canvas c = blank();
    for (uint32_t code = 1; code < 0x20000; code++) {
        const char text[] = {(char)(0xF0 | code >> 18), (char)(0x80 | (code >> 12 & 0x3F)),
                             (char)(0x80 | (code >> 6 & 0x3F)), (char)(0x80 | (code & 0x3F)), 0};
        if (canvas_text_width(text) != canvas_text_width("?") || code < 0x3000)
            canvas_text(&c, (canvas_point){20, 32}, CANVAS_LEFT, BLACK, text);
    }
    assert_true(take_ink(&c) > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fill_inks_the_share_of_each_pixel_that_it_covers),
        cmocka_unit_test(a_line_has_the_same_weight_at_every_angle),
        cmocka_unit_test(discs_rings_and_dashes_have_their_areas),
        cmocka_unit_test(nothing_is_drawn_outside_the_clip_whatever_the_coordinates),
        cmocka_unit_test(text_keeps_to_its_side_of_the_anchor),
        cmocka_unit_test(accents_greek_and_cyrillic_have_their_own_shapes),
        cmocka_unit_test(every_character_can_be_drawn),
        cmocka_unit_test(a_character_that_the_font_lacks_is_one_question_mark),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
