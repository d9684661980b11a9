/* A hash of all that decides a sweep's results. */
#include "commands/sweep/fingerprint.h"

#include "base/random.h"

#include <string.h>

#define ADD(hash, ...) \
    add_numbers(hash, (const double[]){__VA_ARGS__}, COUNT_OF(((const double[]){__VA_ARGS__})))

static void add_numbers(uint64_t *hash, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t bits;
        memcpy(&bits, &numbers[i], sizeof bits);
        *hash = random_mix(*hash + bits + 1);
    }
}

static void add_text(uint64_t *hash, const char *text)
{
    do
        ADD(hash, (uint8_t)*text);
    while (*text++);
}

static void add_scene(uint64_t *hash, const texsim_scene *scene)
{
    add_text(hash, scene->game);
    for (const texsim_asset *a = scene->assets; a < scene->assets + scene->asset_count; a++) {
        ADD(hash, a->low_width, a->pin);
        for (const texsim_form *form = a->forms; form < a->forms + 2; form++)
            ADD(hash, form->exists, (double)form->bytes, (double)form->stored, form->codec);
    }
    for (uint32_t m = 0; m < scene->model_count; m++)
        for (uint32_t s = 0; s < scene->models[m].slot_count; s++)
            ADD(hash, m, scene->models[m].slots[s].asset, scene->models[m].slots[s].span);
    for (uint32_t i = 0; i < scene->draw_param_count; i++) {
        const texsim_draw_param *row = &scene->draw_params[i];
        ADD(hash, row->border, row->play, row->scale, row->draw_distance);
    }
    for (uint32_t i = 0; i < scene->instance_count; i++) {
        const texsim_instance *row = &scene->instances[i];
        ADD(hash, row->model, row->draw_param, row->range, row->box.min.x, row->box.min.y,
            row->box.min.z, row->box.max.x, row->box.max.y, row->box.max.z);
    }
}

static void add_trace(uint64_t *hash, const texsim_trace *trace)
{
    for (size_t i = 0; i < trace->row_count; i++) {
        const texsim_camera *camera = &trace->rows[i].camera;
        ADD(hash, trace->rows[i].time, trace->rows[i].event_count, camera->position.x,
            camera->position.y, camera->position.z, camera->fov_y);
    }
    for (size_t i = 0; i < trace->event_count; i++)
        ADD(hash, trace->events[i].kind, trace->events[i].step);
}

static void add_options(uint64_t *hash, const texsim_options *options)
{
    for (size_t i = 0; i < texsim_option_count(); i++)
        if (texsim_option_at(i)->modelled)
            add_text(hash, texsim_options_get(options, i).text);
    const texsim_device *device = &options->device;
    ADD(hash, device->access_latency, device->read_bytes_per_second, device->reads_at_once,
        device->copy_bytes_per_second, device->workers);
    add_numbers(hash, device->decode_bytes_per_second, TEXSIM_CODEC_COUNT);
}

bool fingerprint_sweep(const texsim_sweep_setup *setup, const sweep_plan *plan, uint64_t *hash,
                       texsim_error *error)
{
    *hash = 0;
    add_text(hash, TEXSIM_VERSION);
    add_scene(hash, setup->scene);
    add_trace(hash, setup->trace);
    for (size_t axis = 0; axis < plan->axes.count; axis++)
        ADD(hash, plan->axes.items[axis].option);
    for (size_t run = 0; run < plan->run_count; run++) {
        texsim_options options;
        if (!plan_options(plan, run, &options, error) || !texsim_options_check(&options, error))
            return false;
        add_options(hash, &options);
    }
    return true;
}
