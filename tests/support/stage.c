/* A small scene, and a simulation that a test steps by hand. */
#include "support/stage.h"

#include "support/files.h"
#include "support/test.h"
#include "texture/pixels.h"

#include <math.h>
#include <string.h>

enum { MOST_SLOTS = 8, MOST_EVENTS = 8 };

stage *stage_open(const char *game)
{
    static stage current;
    texsim_summary_free(current.summary);
    texsim_sim_free(current.sim);
    texsim_trace_free(current.trace);
    texsim_scene_free(current.scene);

    texsim_error error;
    current = (stage){.scene = texsim_scene_create(game, NULL, &error),
                      .trace = texsim_trace_create(&error),
                      .options = texsim_options_default(),
                      .camera.fov_y = TEXSIM_REFERENCE_FOV};
    assert_ok(current.scene && current.trace, &error);
    current.options.start = TEXSIM_START_WARM;
    stage_set(&current, "device", "instant");
    return &current;
}

void stage_set(stage *s, const char *option, const char *value)
{
    texsim_error error;
    assert_ok(texsim_options_set(&s->options, option, value, &error), &error);
}

void stage_set_read_rate(stage *s, double bytes_per_second)
{
    s->options.device =
        (texsim_device){"test", .read_bytes_per_second = bytes_per_second, .workers = 1};
}

uint32_t stage_asset(stage *s, uint64_t low_bytes, uint64_t full_bytes, texsim_pin pin)
{
    texsim_error error;
    texsim_asset asset = {test_text("a%u", s->scene->asset_count), .low_width = 256, .pin = pin};
    asset.forms[TEXSIM_LOW] = (texsim_form){low_bytes > 0, low_bytes, .stored = low_bytes / 2};
    asset.forms[TEXSIM_FULL] = (texsim_form){full_bytes > 0, full_bytes, .stored = full_bytes / 2};
    assert_ok(texsim_scene_add_asset(s->scene, &asset, &error), &error);
    return s->scene->asset_count - 1;
}

void stage_texture(stage *s, uint32_t asset, uint32_t side)
{
    texsim_error error;
    texsim_texture texture = {.asset = asset,
                              .forms = {{side, side, pixel_full_mip_count(side), "BC1"}}};
    assert_ok(texsim_scene_add_texture(s->scene, &texture, &error), &error);
}

uint32_t stage_row(stage *s, double border, double play, double scale, double draw_distance)
{
    texsim_error error;
    texsim_draw_param row = {s->scene->draw_param_count, border, play, scale, draw_distance};
    assert_ok(texsim_scene_set_draw_param(s->scene, &row, &error), &error);
    return s->scene->draw_param_count - 1;
}

uint32_t stage_instance(stage *s, double x, uint32_t row, const uint32_t *assets)
{
    texsim_error error;
    texsim_slot slots[MOST_SLOTS];
    texsim_model model = {test_text("m%u", s->scene->model_count), slots, 0};
    for (; assets[model.slot_count] != TEXSIM_NONE; model.slot_count++)
        slots[model.slot_count] = (texsim_slot){.asset = assets[model.slot_count]};
    texsim_instance instance = {test_text("i%u", s->scene->instance_count),
                                s->scene->model_count,
                                row,
                                {{x - 2, -1, -1}, {x, 1, 1}},
                                {NAN, NAN, NAN},
                                INFINITY};
    assert_ok(texsim_scene_add_model(s->scene, &model, &error), &error);
    assert_ok(texsim_scene_add_instance(s->scene, &instance, &error), &error);
    return s->scene->instance_count - 1;
}

static bool keep_switch(void *context, const texsim_switch_record *record, texsim_error *error)
{
    stage *s = context;
    if (s->switch_count == STAGE_MOST_RECORDS)
        return texsim_fail(error, TEXSIM_ERROR_LIMIT, "too many switches for a stage");
    s->switches[s->switch_count++] = *record;
    return true;
}

static bool keep_load(void *context, const texsim_load_record *record, texsim_error *error)
{
    stage *s = context;
    if (s->load_count == STAGE_MOST_RECORDS)
        return texsim_fail(error, TEXSIM_ERROR_LIMIT, "too many loads for a stage");
    s->loads[s->load_count++] = *record;
    return true;
}

static size_t read_events(const char *words, double time, texsim_event *events)
{
    size_t count = 0;
    for (; words && *words; words += strcspn(words, " "), words += strspn(words, " ")) {
        size_t length = strcspn(words, "= ");
        texsim_event_kind kind = TEXSIM_EVENT_CUT;
        while (kind < TEXSIM_EVENT_PRESSURE && strncmp(words, texsim_event_name(kind), length) != 0)
            kind++;
        events[count++] =
            (texsim_event){kind, words[length] == '=' ? words[length + 1] - '0' : 0, time};
    }
    return count;
}

texsim_setup stage_setup(const stage *s)
{
    return (texsim_setup){s->scene, &s->options, s->policy, .monitor = s->monitor};
}

const texsim_frame_record *stage_step(stage *s, double time, double x, const char *events)
{
    texsim_error error;
    if (!s->sim) {
        texsim_setup setup = stage_setup(s);
        setup.observers = &(texsim_observer){s, .on_switch = keep_switch, .on_load = keep_load};
        setup.observer_count = 1;
        s->sim = texsim_sim_create(&setup, &error);
        assert_ok(s->sim, &error);
    }
    texsim_event list[MOST_EVENTS];
    s->camera.position.x = x;
    texsim_frame frame = {time, s->camera, list, read_events(events, time, list)};
    assert_ok(texsim_sim_step(s->sim, &frame, &error), &error);
    return texsim_sim_counters(s->sim);
}

const texsim_summary *stage_finish(stage *s)
{
    texsim_error error;
    texsim_setup setup = stage_setup(s);
    s->summary =
        s->sim ? texsim_sim_finish(s->sim, &error) : texsim_replay(&setup, s->trace, &error);
    assert_ok(s->summary, &error);
    return s->summary;
}

void stage_path(stage *s, double time, double x, const char *events)
{
    texsim_error error;
    texsim_event list[MOST_EVENTS];
    s->camera.position.x = x;
    assert_ok(texsim_trace_add_row(s->trace, time, s->camera, &error), &error);
    for (size_t i = 0, count = read_events(events, time, list); i < count; i++)
        assert_ok(texsim_trace_add_event(s->trace, list[i].kind, list[i].step, &error), &error);
}

texsim_level stage_level(const stage *s, uint32_t instance)
{
    return texsim_sim_instance(s->sim, instance).level;
}

texsim_form_stage stage_full_form(const stage *s, uint32_t asset)
{
    return texsim_sim_form(s->sim, asset, TEXSIM_FULL).stage;
}

bool summary_assumes(const texsim_summary *summary, const char *name)
{
    for (size_t i = 0; i < summary->assumed_count; i++)
        if (strcmp(summary->assumed[i].name, name) == 0)
            return true;
    return false;
}
