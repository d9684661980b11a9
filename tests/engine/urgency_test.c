/* The urgency of a form with many users, against a look at every one. */
#include "base/random.h"
#include "engine/sim.h"
#include "support/stage.h"
#include "support/test.h"

#include <math.h>

enum { ASSETS = 3, INSTANCES = 600, STREET_METRES = 1500 };

static double urgency_by_scanning(const stage *s, uint32_t asset)
{
    double least = INFINITY;
    for (uint32_t i = asset; i < INSTANCES; i += ASSETS) {
        texsim_instance_state state = texsim_sim_instance(s->sim, i);
        if (state.level == TEXSIM_FULL)
            least = fmin(least, state.d / (state.thresholds.enter * state.thresholds.scale));
    }
    return least;
}

TEST(a_shortlist_gives_the_same_urgency_as_all_the_users)
{
    rng r = {7};
    stage *s = stage_open("elden-ring");
    for (uint32_t i = 0; i < ASSETS; i++)
        stage_asset(s, 2, 20, TEXSIM_PIN_NONE);
    for (uint32_t i = 0; i < INSTANCES; i++)
        STAGE_INSTANCE(s, random_between(&r, 0, STREET_METRES),
                       stage_row(s, random_between(&r, 10, 900), 5, 1, random_between(&r, 20, 600)),
                       i % ASSETS);
    texsim_error error;
    texsim_setup setup = stage_setup(s);
    s->sim = texsim_sim_create(&setup, &error);
    assert_ok(s->sim, &error);

    double x = 0;
    for (int frame = 0; frame < 3000; frame++) {
        double stride = frame % 200 == 0 ? STREET_METRES : frame % 600 < 300 ? 1 : 20;
        x = fabs(fmod(x + random_between(&r, -stride, stride), STREET_METRES));
        s->camera.position.y = 30 + 25 * sin(frame / 40.0);
        s->camera.fov_y = frame % 7 ? 43 : random_between(&r, 20, 90);
        stage_step(s, frame, x, frame % 500 == 499 ? "load_begin load_end" : NULL);
        uint32_t asset = random_below(&r, ASSETS);
        assert_true(demand_urgency(&s->sim->users, asset, sim_view(s->sim)) ==
                    urgency_by_scanning(s, asset));
    }
    assert_true(s->sim->users.assets[0].has_shortlist);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shortlist_gives_the_same_urgency_as_all_the_users),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
