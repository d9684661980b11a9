/* Distances and the field-of-view factor. */
#include "support/test.h"
#include "texsim/geometry.h"

TEST(measures_to_the_nearest_point_of_a_box)
{
    const texsim_box box = {{-1, -2, -3}, {1, 2, 3}};
    assert_near(texsim_box_distance(&box, (texsim_vec3){0, 1, -2}), 0, 0);
    assert_near(texsim_box_distance(&box, (texsim_vec3){1, 2, 3}), 0, 0);
    assert_near(texsim_box_distance(&box, (texsim_vec3){0, -7, 0}), 5, 0);
    assert_near(texsim_box_distance(&box, (texsim_vec3){3, 5, -9}), 7, 0);
    assert_near(texsim_distance(box.max, (texsim_vec3){3, 5, 9}), 7, 0);
}

TEST(the_factor_is_exactly_one_at_43_degrees)
{
    assert_near(texsim_fov_factor(43), 1, 0);
    assert_near(texsim_fov_factor(22.9), 0.51, 0.005);
    assert_near(texsim_fov_factor(73.74), 1.90, 0.005);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(measures_to_the_nearest_point_of_a_box),
        cmocka_unit_test(the_factor_is_exactly_one_at_43_degrees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
