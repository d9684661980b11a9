/* An engine embeds texsim: its own scene, its own camera and its own policy. */
#include <texsim/sim.h>

#include <math.h>
#include <stdio.h>

/* The policy: full within ten times the instance's height, and low again from twelve. */
static texsim_thresholds by_height(const void *state, const texsim_instance *instance,
                                   const texsim_use *use)
{
    (void)state, (void)use;
    double height = instance->box.max.y - instance->box.min.y;
    return (texsim_thresholds){TEXSIM_SWITCHES, .enter = 10, .leave = 12, .scale = height};
}

static bool build(texsim_scene *scene, texsim_error *error)
{
    texsim_asset stone = {.name = "stone"};
    stone.forms[TEXSIM_LOW] = (texsim_form){.exists = true, .bytes = 65536, .stored = 40000};
    stone.forms[TEXSIM_FULL] = (texsim_form){.exists = true, .bytes = 4194304, .stored = 3000000};
    texsim_slot slot = {.asset = 0};
    texsim_model model = {.name = "tower", .slots = &slot, .slot_count = 1};
    texsim_instance tower = {.name = "north tower",
                             .model = 0,
                             .draw_param = TEXSIM_NONE,
                             .box = {{0, 0, 0}, {4, 10, 4}},
                             .range = INFINITY};
    return texsim_scene_add_asset(scene, &stone, error) &&
           texsim_scene_add_model(scene, &model, error) &&
           texsim_scene_add_instance(scene, &tower, error);
}

static bool walk(texsim_sim *sim, texsim_error *error)
{
    for (int second = 0; second < 4; second++) {
        texsim_frame frame = {.time = second, .camera = {{-150.0 + 40 * second, 2, 2}, 43}};
        if (!texsim_sim_step(sim, &frame, error))
            return false;
        texsim_instance_state tower = texsim_sim_instance(sim, 0);
        printf("%3.0f m: level %d, %s, %llu bytes resident\n", tower.distance, (int)tower.level,
               texsim_look_name(tower.look),
               (unsigned long long)texsim_sim_counters(sim)->resident_bytes);
    }
    return true;
}

int main(void)
{
    texsim_error error;
    texsim_policy policy = {.name = "by-height", .thresholds = by_height};
    texsim_scene *scene = texsim_scene_create("my-game", NULL, &error);
    texsim_setup setup = {.scene = scene, .policy = &policy};
    texsim_sim *sim = scene && build(scene, &error) ? texsim_sim_create(&setup, &error) : NULL;
    bool ok = sim && walk(sim, &error);
    if (!ok) {
        char text[TEXSIM_ERROR_TEXT_SIZE];
        fprintf(stderr, "%s\n", texsim_error_describe(&error, text));
    }
    texsim_sim_free(sim);
    texsim_scene_free(scene);
    return ok ? 0 : 1;
}
