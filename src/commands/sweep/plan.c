/* The runs of a sweep, and the hash that tells it from other sweeps. */
#include "commands/sweep/sweep.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/random.h"
#include "base/text.h"
#include "loader/device.h"
#include "scene/incomplete.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* So that 0.1..0.3:0.1 ends at 0.3, and spells it so. */
enum { RANGE_DECIMALS = 9 };
#define RANGE_TOLERANCE 1e-9

static bool refuse_size(texsim_error *error)
{
    return FAIL(error, TEXSIM_ERROR_LIMIT,
                "the sweep has more than the limit of %s runs; take longer steps, or vary less",
                number_format_count(LIMIT_SWEEP_RUNS).text);
}

static bool keep_value(sweep_plan *plan, sweep_axis *axis, const char *text, texsim_error *error)
{
    const char *value = arena_text(&plan->memory, text, error);
    return value && ARRAY_PUSH(&axis->values, value, error);
}

static bool add_file(sweep_plan *plan, sweep_axis *axis, const char *path, texsim_error *error)
{
    if (!path[0])
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "--vary %s takes files, or the word %s for the scene's own rows", axis->name,
                    NO_DRAW_PARAMS);
    return keep_value(plan, axis, path, error);
}

static bool parse_amount(const char *text, double *value)
{
    uint64_t bytes;
    if (number_parse(text, value))
        return true;
    if (!number_parse_bytes(text, &bytes))
        return false;
    *value = (double)bytes;
    return true;
}

static bool is_device_key(const char *name)
{
    return text_starts_with_folded(name, DEVICE_KEY_PREFIX);
}

/* Checks a value, and keeps it as the summary would show it. A device keeps its path. */
static bool add_value(sweep_plan *plan, sweep_axis *axis, const char *text, texsim_error *error)
{
    texsim_options trial = plan->base;
    if (axis->values.count == LIMIT_SWEEP_RUNS)
        return refuse_size(error);
    if (axis->option == TEXSIM_NONE)
        return add_file(plan, axis, text, error);
    if (!texsim_options_set(&trial, axis->name, text, error))
        return false;
    texsim_option_value shown = texsim_options_get(&trial, axis->option);
    double amount;
    if (is_device_key(axis->name) && parse_amount(text, &amount))
        return keep_value(plan, axis, number_format(amount).text, error);
    bool is_of_device = axis->option == texsim_option_find("device");
    return keep_value(plan, axis, is_of_device ? text : shown.text, error);
}

/* Ends the text at the first `mark`, and returns what follows that; NULL if there is none. */
static char *split(char *text, const char *mark)
{
    char *place = strstr(text, mark);
    if (!place)
        return NULL;
    *place = '\0';
    return place + strlen(mark);
}

typedef struct range {
    double from, to, step;
    bool multiplies;
} range;

/* FROM..TO:STEP; FROM:TO:STEP is taken too, and without a step it is 1. */
static bool parse_range(char *text, range *r)
{
    char *to = split(text, strstr(text, "..") ? ".." : ":");
    char *step = to ? split(to, ":") : NULL;
    *r = (range){.step = 1, .multiplies = step && step[0] == 'x'};
    return to && parse_amount(text, &r->from) && parse_amount(to, &r->to) &&
           (!step || parse_amount(step + r->multiplies, &r->step));
}

static bool add_range(sweep_plan *plan, sweep_axis *axis, const char *item, range r,
                      texsim_error *error)
{
    if (r.to < r.from || r.step <= (r.multiplies ? 1 : 0) || (r.multiplies && r.from <= 0))
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "the range '%s' does not rise to its end; write it like 0..10:2.5 or "
                    "64MiB..1GiB:x2",
                    item);
    double steps = r.multiplies ? log(r.to / r.from) / log(r.step) : (r.to - r.from) / r.step;
    if (!(steps < LIMIT_SWEEP_RUNS))
        return refuse_size(error);
    for (int i = 0; i <= steps + RANGE_TOLERANCE; i++) {
        double value = r.multiplies ? r.from * pow(r.step, i) : r.from + r.step * i;
        if (!add_value(plan, axis, number_format_rounded(value, RANGE_DECIMALS).text, error))
            return false;
    }
    return true;
}

static bool add_item(sweep_plan *plan, sweep_axis *axis, const char *item, texsim_error *error)
{
    char *copy = arena_text(&plan->memory, item, error);
    range r;
    return copy && (axis->option != TEXSIM_NONE && parse_range(copy, &r)
                        ? add_range(plan, axis, item, r, error)
                        : add_value(plan, axis, item, error));
}

static bool add_axis(sweep_plan *plan, const char *varied, texsim_error *error)
{
    if (!varied)
        return FAIL(error, TEXSIM_ERROR_USAGE, "an entry of `varied` is NULL");
    char *name = arena_text(&plan->memory, varied + strspn(varied, "-"), error);
    if (!name)
        return false;
    char *items = split(name, "=");
    if (!items)
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "--vary cannot be '%s'; write it like budget=256MiB,512MiB", varied);
    sweep_axis fresh = {.name = DRAW_PARAMS_AXIS, .option = texsim_option_find(name)};
    if (fresh.option != TEXSIM_NONE)
        fresh.name = texsim_option_at(fresh.option)->name;
    else if (is_device_key(name))
        fresh = (sweep_axis){.name = name, .option = texsim_option_find("device")};
    else if (strcmp(name, DRAW_PARAMS_AXIS) != 0 && strcmp(name, "draw_params") != 0)
        return texsim_options_set(&plan->base, name, items, error); /* fails, naming the options */
    if (plan_varies(plan, fresh.name))
        return FAIL(error, TEXSIM_ERROR_USAGE, "%s is varied twice; join the two lists", name);
    if (!ARRAY_PUSH(&plan->axes, fresh, error))
        return false;

    sweep_axis *axis = &plan->axes.items[plan->axes.count - 1];
    for (char *item = items, *rest; item; item = rest) {
        rest = split(item, ",");
        if (!add_item(plan, axis, item + strspn(item, " "), error))
            return false;
    }
    if (axis->values.count > LIMIT_SWEEP_RUNS / plan->run_count)
        return refuse_size(error);
    plan->run_count *= axis->values.count;
    return true;
}

/* Shard 0 is shard N, so that counting from 0 covers the sweep just as counting from 1 does. */
static bool read_shard(sweep_plan *plan, const char *text, texsim_error *error)
{
    char *first = arena_text(&plan->memory, text, error);
    if (!first)
        return false;
    const char *second = split(first, "/");
    int64_t shard;
    int64_t count;
    if (!second || !number_parse_integer(first, &shard) || !number_parse_integer(second, &count) ||
        shard < 0 || shard > count || count < 1 || count > LIMIT_SWEEP_RUNS)
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "--shard cannot be '%s'; give I/N with I from 1 to N", text);
    plan->shard = (uint32_t)(shard ? shard : count);
    plan->shard_count = (uint32_t)count;
    return true;
}

bool plan_make(sweep_plan *plan, const texsim_sweep_setup *setup, texsim_error *error)
{
    plan->base = setup->options ? *setup->options : texsim_options_default();
    plan->run_count = 1;
    for (size_t i = 0; i < setup->varied_count; i++)
        if (!add_axis(plan, setup->varied[i], error))
            return false;
    return read_shard(plan, setup->shard ? setup->shard : "1/1", error);
}

void plan_free(sweep_plan *plan)
{
    for (size_t i = 0; i < plan->axes.count; i++)
        free(plan->axes.items[i].values.items);
    free(plan->axes.items);
    arena_free(&plan->memory);
}

const char *plan_value(const sweep_plan *plan, size_t run, size_t axis)
{
    assert(run < plan->run_count && axis < plan->axes.count);
    for (size_t faster = plan->axes.count - 1; faster > axis; faster--)
        run /= plan->axes.items[faster].values.count;
    return plan->axes.items[axis].values.items[run % plan->axes.items[axis].values.count];
}

bool plan_options(const sweep_plan *plan, size_t run, texsim_options *options, texsim_error *error)
{
    *options = plan->base;
    /* A device's keys come second, since choosing a device would undo them. */
    for (int keys = 0; keys <= 1; keys++) {
        for (size_t i = 0; i < plan->axes.count; i++) {
            const sweep_axis *axis = &plan->axes.items[i];
            if (axis->option != TEXSIM_NONE && is_device_key(axis->name) == keys &&
                !texsim_options_set(options, axis->name, plan_value(plan, run, i), error))
                return false;
        }
    }
    return true;
}

size_t plan_find_axis(const sweep_plan *plan, const char *name)
{
    size_t axis = 0;
    while (axis < plan->axes.count && strcmp(plan->axes.items[axis].name, name) != 0)
        axis++;
    return axis;
}

bool plan_varies(const sweep_plan *plan, const char *name)
{
    return plan_find_axis(plan, name) < plan->axes.count;
}

/* The fingerprint */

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

static void add_draw_params(uint64_t *hash, const texsim_scene *scene)
{
    for (uint32_t i = 0; i < scene->draw_param_count; i++) {
        const texsim_draw_param *row = &scene->draw_params[i];
        ADD(hash, row->border, row->play, row->scale, row->draw_distance);
    }
}

static void add_textures(uint64_t *hash, const texsim_scene *scene)
{
    for (uint32_t i = 0; i < scene->texture_count; i++) {
        const texsim_texture *texture = &scene->textures[i];
        for (const texsim_texture_form *form = texture->forms; form < texture->forms + 2; form++) {
            ADD(hash, texture->asset, form->width, form->height, form->mips);
            add_text(hash, form->format);
        }
    }
}

static void add_scene(uint64_t *hash, const texsim_scene *scene)
{
    add_text(hash, scene->game);
    for (uint32_t i = 0; i < scene->asset_count; i++) {
        const texsim_asset *a = &scene->assets[i];
        ADD(hash, a->low_width, a->pin);
        for (const texsim_form *form = a->forms; form < a->forms + 2; form++)
            ADD(hash, form->exists, (double)form->bytes, (double)form->stored, form->codec);
    }
    for (uint32_t m = 0; m < scene->model_count; m++)
        for (uint32_t s = 0; s < scene->models[m].slot_count; s++)
            ADD(hash, m, scene->models[m].slots[s].asset, scene->models[m].slots[s].span,
                texsim_scene_find_texture(scene, &scene->models[m].slots[s]));
    add_textures(hash, scene);
    for (size_t i = 0; i < INCOMPLETE_COUNTS; i++)
        ADD(hash, (double)incomplete_get(&scene->incomplete, i));
    for (uint32_t i = 0; i < scene->instance_count; i++) {
        const texsim_instance *row = &scene->instances[i];
        ADD(hash, row->model, row->draw_param, row->range, row->box.min.x, row->box.min.y,
            row->box.min.z, row->box.max.x, row->box.max.y, row->box.max.z,
            texsim_scene_span_scale(scene, i));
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
        device->copy_bytes_per_second, device->workers, device->total_read_bytes_per_second,
        device->queue_depth, device->upload_bytes_per_second, device->dispatch_latency);
    add_numbers(hash, device->decode_bytes_per_second, TEXSIM_CODEC_COUNT);
}

bool plan_fingerprint(const sweep_plan *plan, const texsim_sweep_setup *setup,
                      const sweep_scenes *scenes, uint64_t *hash, texsim_error *error)
{
    *hash = 0;
    add_text(hash, TEXSIM_VERSION);
    add_scene(hash, setup->scene);
    add_trace(hash, setup->trace);
    if (setup->policy && setup->policy->name)
        add_text(hash, setup->policy->name);
    for (size_t axis = 0; axis < plan->axes.count; axis++)
        add_text(hash, plan->axes.items[axis].name);
    for (size_t run = 0; run < plan->run_count; run++) {
        texsim_options options;
        if (!plan_options(plan, run, &options, error))
            return false;
        add_options(hash, &options);
        if (run == 0 || scenes->by_run[run] != scenes->by_run[run - 1])
            add_draw_params(hash, scenes->by_run[run]);
    }
    return true;
}
