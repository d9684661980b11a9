/* The what-if query against a look at every instance. */
#include "base/random.h"
#include "engine/sim.h"
#include "support/stage.h"
#include "support/test.h"

#include <math.h>

enum { ASSETS = 40, INSTANCES = 200, STREET_METRES = 4000 };

static uint64_t wanted_by_scanning(const stage *s, double k)
{
    bool is_wanted[ASSETS][2] = {{false}};
    for (uint32_t i = 0; i < INSTANCES; i++) {
        texsim_instance_state state = texsim_sim_instance(s->sim, i);
        if (state.look == TEXSIM_LOOK_INACTIVE)
            continue;
        uint32_t asset = texsim_sim_use(s->sim, i, 0).use.asset;
        texsim_pin pin = s->scene->assets[asset].pin;
        bool is_full = level_step(state.level, &state.thresholds, state.d, k, k) == TEXSIM_FULL;
        is_wanted[asset][TEXSIM_LOW] = true;
        is_wanted[asset][TEXSIM_FULL] |= pin == TEXSIM_PIN_NONE ? is_full : pin == TEXSIM_PIN_FULL;
    }
    uint64_t bytes = 0;
    for (uint32_t asset = 0; asset < ASSETS; asset++)
        for (int form = 0; form < 2; form++)
            bytes += is_wanted[asset][form] ? s->scene->assets[asset].forms[form].bytes : 0;
    return bytes;
}

static stage *long_street(rng *r)
{
    stage *s = stage_open("elden-ring");
    const uint32_t rows[] = {stage_row(s, 30, 5, 1, INFINITY), stage_row(s, 300, 20, 1, INFINITY),
                             stage_row(s, 80, 5, 1, 90), stage_row(s, 0, 0, 1, 20)};
    for (uint32_t i = 0; i < ASSETS; i++) {
        texsim_pin pin = i == 0 ? TEXSIM_PIN_FULL : i == 1 ? TEXSIM_PIN_LOW : TEXSIM_PIN_NONE;
        stage_asset(s, 1, 100 + i, pin);
    }
    for (uint32_t i = 0; i < INSTANCES; i++)
        STAGE_INSTANCE(s, random_between(r, 0, STREET_METRES), rows[i % COUNT_OF(rows)],
                       random_below(r, ASSETS));
    stage_set(s, "unswitched", "full");
    return s;
}

TEST(a_survey_never_changes_the_answer)
{
    rng r = {1};
    stage *s = long_street(&r);
    for (int frame = 0; frame < 400; frame++) {
        s->camera.fov_y = frame % 100 == 99 ? 10 : 43;
        s->switch_count = s->load_count = 0;
        stage_step(s, frame, STREET_METRES * fabs(sin(frame / 70.0)), NULL);
        double k = frame % 60 < 30 ? 0.25 : 1;
        assert_int_equal(s->sim->host.wanted_bytes_at(s->sim, k), wanted_by_scanning(s, k));
    }
    stage_finish(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_survey_never_changes_the_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
