/* Seeded scenes, paths and options. */
#include "support/random_stage.h"

#include "base/array.h"
#include "base/random.h"
#include "support/files.h"
#include "support/test.h"
#include "texture/pixels.h"

#include <math.h>

#define PICK(r, ...) \
    ((const double[]){__VA_ARGS__})[random_below(r, COUNT_OF(((const double[]){__VA_ARGS__})))]

static texsim_vec3 random_point(rng *r, double side)
{
    return (texsim_vec3){random_between(r, 0, side), random_between(r, 0, side / 10),
                         random_between(r, 0, side)};
}

static void add_random_models(stage *s, rng *r, uint32_t count)
{
    texsim_error error;
    for (uint32_t i = 0; i < count; i++)
        stage_asset(s, 2 + random_below(r, 100),
                    random_below(r, 6) ? 100 + random_below(r, 2000) : 0,
                    (texsim_pin)PICK(r, 0, 0, 0, 0, 0, 0, 1, 2));
    for (uint32_t i = 0; i < count; i++) {
        texsim_slot slots[4];
        texsim_model model = {test_text("m%u", i), slots, random_below(r, 5)};
        for (size_t slot = 0; slot < COUNT_OF(slots); slot++)
            slots[slot] = (texsim_slot){random_below(r, count), NULL, PICK(r, 0, 0.5, 4, 30)};
        assert_ok(texsim_scene_add_model(s->scene, &model, &error), &error);
    }
}

static void add_random_instances(stage *s, rng *r, double side)
{
    enum { ROWS = 12 };
    texsim_error error;
    for (int i = 0; i < ROWS; i++)
        stage_row(s, PICK(r, 0, 0.3, 8, 20, 40, 160, 9999, 1e9), PICK(r, 0, 1, 5, 25),
                  PICK(r, 1, 1, 0.5, 0), PICK(r, 0, 15, 64, 256, 9999, INFINITY));
    for (uint32_t i = 0, count = 1 + random_below(r, 300); i < count; i++) {
        texsim_vec3 low = random_point(r, side);
        texsim_vec3 size = random_point(r, PICK(r, 0, 4, 60));
        texsim_instance instance = {test_text("i%u", i),
                                    random_below(r, s->scene->model_count),
                                    random_below(r, 10) ? random_below(r, ROWS) : TEXSIM_NONE,
                                    {low, {low.x + size.x, low.y + size.y, low.z + size.z}},
                                    low,
                                    PICK(r, 50, 384, INFINITY)};
        assert_ok(texsim_scene_add_instance(s->scene, &instance, &error), &error);
    }
}

static void add_random_path(stage *s, rng *r, double side)
{
    static const char *const events[] = {
        "cut",       "cut",        "load_begin",          "load_end",   "load_end",
        "menu_open", "menu_close", "menu_close load_end", "pressure=0", "pressure=2"};
    enum { ALL_KINDS = COUNT_OF(events) };
    uint32_t event_kinds = (uint32_t)PICK(r, 2, 8, ALL_KINDS);
    texsim_vec3 *at = &s->camera.position;
    *at = random_point(r, side);
    double time = random_between(r, -5, 5);
    for (int row = 0; row < 30; row++) {
        const char *event = random_below(r, 4) ? NULL : events[random_below(r, event_kinds)];
        double stride = PICK(r, 0, 0.01, 3, 30, 200);
        at->z += random_between(r, -stride, stride);
        at->x += random_between(r, -stride, stride);
        if (event && random_below(r, 2))
            *at = random_point(r, side);
        if (random_below(r, 3) == 0)
            s->camera.fov_y = PICK(r, 2, 30, 43, 43.001, 70, 170);
        stage_path(s, time, at->x, event);
        time += PICK(r, 0, 0.1, 1, 2.5);
    }
}

stage *random_stage(uint64_t seed)
{
    rng r = {seed};
    stage *s = stage_open(seed % 3 ? "elden-ring" : "sunset-overdrive");
    double side = PICK(&r, 50, 400, 2000);
    add_random_models(s, &r, 1 + random_below(&r, 40));
    add_random_instances(s, &r, side);
    add_random_path(s, &r, side);
    s->options.fps = PICK(&r, TEXSIM_FPS_TRACE, 7, 20);
    s->options.residency = (texsim_residency)random_below(&r, 2);
    s->options.start = (texsim_start)random_below(&r, 2);
    s->options.unswitched = (texsim_level)random_below(&r, 2);
    s->options.activation = random_below(&r, 6) ? TEXSIM_ACTIVATION_RANGE : TEXSIM_ACTIVATION_ALL;
    s->options.linger = PICK(&r, 0, 0.5, 5);
    s->options.budget = random_below(&r, 3) ? random_below(&r, 15000) : TEXSIM_NO_BUDGET;
    if (random_below(&r, 3))
        stage_set_read_rate(s, PICK(&r, 500, 20000));
    return s;
}

stage *random_sized_stage(uint64_t seed)
{
    texsim_error error;
    rng r = {~seed};
    stage *s = random_stage(seed);
    for (uint32_t asset = 0; asset < s->scene->asset_count; asset++) {
        uint32_t width = (uint32_t)PICK(&r, 16, 100, 256, 1024, 4096);
        uint32_t height = width / (uint32_t)PICK(&r, 1, 1, 2, 16);
        uint32_t mips = (uint32_t)PICK(&r, 1, 3, 99, 99, 99, 99);
        texsim_texture texture = {.asset = asset};
        texture.forms[TEXSIM_FULL] =
            (texsim_texture_form){width, height, MIN(mips, pixel_full_mip_count(width)),
                                  random_below(&r, 2) ? "BC1" : "RGBA8"};
        if (asset == 0 || random_below(&r, 8))
            assert_ok(texsim_scene_add_texture(s->scene, &texture, &error), &error);
    }
    for (uint32_t i = 0; i < s->scene->instance_count; i++)
        assert_ok(texsim_scene_set_span_scale(s->scene, i, PICK(&r, 1, 1, 0.3, 2), &error), &error);
    s->options.screen_height = (uint32_t)PICK(&r, 480, 1080, 4320);
    return s;
}
