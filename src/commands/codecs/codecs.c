/* Puts each codec's measured sizes and rates through the modelled device, and picks the best. */
#include "commands/codecs/codecs.h"

#include "base/error.h"
#include "base/text.h"
#include "loader/device.h"
#include "loader/device_model.h"
#include "scene/builder.h"
#include "scene/repackage.h"
#include "texsim/sim.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

/* Times that differ by less than this share are within the noise of a measured rate. */
#define SAME_TIME 0.02

static void describe_shipped(codec_comparison *c)
{
    const texsim_scene *scene = c->setup->scene;
    bool has[TEXSIM_CODEC_COUNT] = {0};
    for (form_id id = 0; id < form_id_count(scene); id++) {
        const texsim_form *form = form_id_form(scene, id);
        c->forms += form->exists;
        c->decoded_bytes += form->bytes;
        has[form->codec] |= form->exists;
    }
    text_list codecs = {0};
    for (texsim_codec codec = 0; codec < TEXSIM_CODEC_COUNT; codec++)
        if (has[codec])
            text_list_add(&codecs, texsim_codec_name(codec));
    candidate *shipped = &c->candidates[SHIPPED];
    (void)snprintf(shipped->name, sizeof shipped->name, "shipped (%.50s)", codecs.text);
}

/* The device, with this machine's rate for each codec for which it has none of its own. */
static texsim_device device_under(codec_comparison *c, size_t index)
{
    candidate *tried = &c->candidates[index];
    texsim_device device = c->options.device;
    for (texsim_codec codec = 0; codec < TEXSIM_CODEC_COUNT; codec++) {
        if (tried->rates[codec] == 0)
            continue;
        if (device_has_own_decode_rate(&c->options.device, codec)) {
            tried->uses_device_rate = true;
        } else {
            tried->uses_measured_rate = true;
            device.decode_bytes_per_second[codec] = tried->rates[codec];
        }
    }
    return device;
}

static texsim_scene *scene_under(codec_comparison *c, size_t index, texsim_error *error)
{
    candidate *tried = &c->candidates[index];
    texsim_scene *scene = scene_copy(c->setup->scene, error);
    for (form_id id = 0; scene && id < form_id_count(scene); id++) {
        tried->stored_bytes += tried->stored[id];
        if (index != SHIPPED && form_id_form(scene, id)->exists)
            scene_set_form_storage(scene, form_id_asset(id), form_id_level(id),
                                   codec_under(c, index, id), tried->stored[id]);
    }
    return scene;
}

/* Every form is asked for at once, in the scene's order. */
static bool model_load(const texsim_scene *scene, const texsim_device *device, double *seconds,
                       texsim_error *error)
{
    device_model *model = device_model_create(scene, device, error);
    if (!model)
        return false;
    for (form_id id = 0; id < form_id_count(scene); id++)
        if (form_id_form(scene, id)->exists)
            device_model_request(model, id, 0, 0);
    device_model_dispatch(model, 0);
    for (load_progress load; device_model_next(model, DBL_MAX, &load);)
        *seconds = load.ended;
    device_model_free(model);
    return true;
}

static texsim_summary *replay(const codec_comparison *c, const texsim_scene *scene,
                              const texsim_options *options, bool warns, texsim_error *error)
{
    texsim_monitor monitor = c->setup->monitor ? *c->setup->monitor : (texsim_monitor){0};
    if (!warns)
        monitor.warn = NULL;
    texsim_scene *packaged = texsim_scene_repackage(scene, options, error);
    texsim_setup setup = {.scene = packaged, .options = options, .monitor = &monitor};
    texsim_summary *summary = packaged ? texsim_replay(&setup, c->setup->trace, error) : NULL;
    texsim_scene_free(packaged);
    return summary;
}

/* Every replay would give the same warnings, so only the first does. */
static bool model_candidate(codec_comparison *c, size_t index, texsim_error *error)
{
    candidate *tried = &c->candidates[index];
    texsim_options options = c->options;
    options.device = device_under(c, index);
    texsim_scene *scene = scene_under(c, index, error);
    bool ok = scene && model_load(scene, &options.device, &tried->load_seconds, error);
    if (ok && c->setup->trace) {
        tried->replay = replay(c, scene, &options, index == SHIPPED, error);
        ok = tried->replay != NULL;
    }
    texsim_scene_free(scene);
    return ok;
}

/* The smallest of those that load as fast as any. */
static void choose_best(codec_comparison *c)
{
    const candidate *all = c->candidates;
    for (size_t i = 0; i < c->count; i++)
        if (all[i].load_seconds < all[c->fastest].load_seconds)
            c->fastest = i;
    c->best = c->fastest;
    for (size_t i = 0; i < c->count; i++)
        if (all[i].load_seconds <= (1 + SAME_TIME) * all[c->fastest].load_seconds &&
            all[i].stored_bytes < all[c->best].stored_bytes)
            c->best = i;
}

/* Before the slow work, so that a mistake costs no wait. */
static bool check_options(const codec_comparison *c, texsim_error *error)
{
    const texsim_options *options = &c->options;
    if (!texsim_options_check(options, error))
        return false;
    if (options->device.instant)
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "every codec loads at once on the instant device; give another --device");
    if (options->clock != TEXSIM_CLOCK_MODEL)
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "codecs are compared on the modelled device; leave out --clock live");
    if (!c->setup->trace)
        return true;
    texsim_scene *packaged = texsim_scene_repackage(c->setup->scene, options, error);
    bool ok = packaged != NULL;
    texsim_scene_free(packaged);
    return ok;
}

static bool compare(codec_comparison *c, texsim_error *error)
{
    const char *tried = c->setup->tried ? c->setup->tried : TEXSIM_CODECS_TRIED;
    describe_shipped(c);
    bool ok =
        codecs_add_tried(c, tried, error) && check_options(c, error) && codecs_recompress(c, error);
    for (size_t i = 0; ok && i < c->count; i++)
        ok = model_candidate(c, i, error);
    if (ok)
        choose_best(c);
    return ok;
}

static bool save(const codec_comparison *c, output_set *set, texsim_error *error)
{
    char *json = json_take_text(codecs_json(c), error);
    bool ok = json && codecs_put_table(c, set, error) && codecs_put_plot(c, set, error) &&
              output_set_put(set, "codecs.json", span_of_text(json), error) &&
              output_set_commit(set, error);
    free(json);
    return ok;
}

char *texsim_compare_codecs(const texsim_codecs_setup *setup, texsim_error *error)
{
    if (!setup || !setup->scene) {
        (void)texsim_fail(error, TEXSIM_ERROR_USAGE, "texsim_compare_codecs needs a scene");
        return NULL;
    }
    codec_comparison c = {.setup = setup,
                          .options = setup->options ? *setup->options : texsim_options_default(),
                          .count = SHIPPED + 1};
    c.options.decode = TEXSIM_DECODE_NONE;
    bool ok = compare(&c, error);
    if (ok && setup->directory) {
        output_set *set = output_set_create(setup->directory, error);
        ok = set && save(&c, set, error);
        output_set_free(set);
    }
    char *text = NULL;
    if (ok)
        text = setup->json ? json_take_text(codecs_json(&c), error) : codecs_text(&c, error);
    for (size_t i = 0; i < c.count; i++) {
        free(c.candidates[i].stored);
        texsim_summary_free(c.candidates[i].replay);
    }
    return text;
}
