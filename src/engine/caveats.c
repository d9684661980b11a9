/* The engine's own assumptions and notes in a summary. */
#include "engine/summary.h"

#include "base/array.h"
#include "base/monitor.h"
#include "base/names.h"
#include "base/number.h"
#include "base/text.h"
#include "loader/device.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static bool has_range(const rules *r)
{
    for (uint32_t i = 0; i < r->scene->instance_count; i++)
        if (isfinite(rules_range(r, &r->scene->instances[i])))
            return true;
    return false;
}

static bool has_pin(const texsim_scene *scene)
{
    for (uint32_t i = 0; i < scene->asset_count; i++)
        if (scene->assets[i].pin != TEXSIM_PIN_NONE)
            return true;
    return false;
}

bool summary_assume(texsim_summary *s, texsim_error *error, const char *name, const char *format,
                    ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *sentence = text_vprintf(error, format, arguments);
    va_end(arguments);
    bool ok = sentence && texsim_summary_add_assumption(s, name, sentence, error);
    free(sentence);
    return ok;
}

static void write_rate(buffer *out, const char *before, double rate, const char *after)
{
    if (rate > 0)
        buffer_printf(out, "%s%s/s%s", before, number_format_bytes(rate).text, after);
}

/* Of the codecs that the scene uses. */
static void write_decode_rates(buffer *out, const texsim_device *device, const texsim_scene *scene)
{
    bool is_used[TEXSIM_CODEC_CAPACITY] = {false};
    for (uint32_t i = 0; i < scene->asset_count; i++)
        for (texsim_level level = TEXSIM_FULL; level <= TEXSIM_LOW; level++)
            is_used[scene->assets[i].forms[level].codec] |= scene->assets[i].forms[level].exists;
    for (texsim_codec codec = 0; codec < TEXSIM_CODEC_COUNT; codec++)
        if (is_used[codec])
            buffer_printf(out, ", each at %s/s for codec %s",
                          number_format_bytes(device_decode_rate(device, codec)).text,
                          texsim_codec_name(codec));
}

static bool assume_device(texsim_summary *s, const rules *r, texsim_error *error)
{
    const texsim_device *device = &r->options->device;
    if (device->instant)
        return summary_assume(s, error, "device", "a load ends in the frame that asks for it");
    buffer figures = {0};
    buffer_printf(&figures, "each read waits %s ms",
                  number_format_rounded(1000 * device->access_latency, 4).text);
    write_rate(&figures, " and runs at ", device->read_bytes_per_second, "");
    buffer_printf(&figures, ", %u at a time", device_reads_at_once(device));
    write_rate(&figures, " and ", device->total_read_bytes_per_second, " in all");
    if (device->queue_depth)
        buffer_printf(&figures, ", with up to %u outstanding", device->queue_depth);
    buffer_printf(&figures, "; decoding has %u worker%s", device->workers,
                  device->workers == 1 ? "" : "s");
    write_decode_rates(&figures, device, r->scene);
    write_rate(&figures, "; copying runs at ", device->copy_bytes_per_second, "");
    write_rate(&figures, "; uploading runs at ", device->upload_bytes_per_second, "");
    if (device->dispatch_latency > 0)
        buffer_printf(&figures, "; a load starts %s ms after its frame",
                      number_format_rounded(1000 * device->dispatch_latency, 4).text);
    char *text = buffer_take_text(&figures, error);
    bool ok = text && summary_assume(s, error, "device",
                                     "loads take the time of a model with %s figures: %s",
                                     device->calibrated ? "measured" : "assumed", text);
    free(text);
    return ok;
}

static bool assume_activation(texsim_summary *s, const rules *r, texsim_error *error)
{
    if (!has_range(r))
        return summary_assume(s, error, "activation", "every instance is always active");
    return summary_assume(
        s, error, "activation",
        "an instance is active within its draw distance and its range, and stays so for %s m more",
        number_format(ACTIVATION_PLAY).text);
}

static bool add_assumptions(texsim_summary *s, const rules *r, texsim_error *error)
{
    const texsim_options *options = r->options;
    return assume_activation(s, r, error) &&
           summary_assume(s, error, "linger", "a form that is no longer needed stays for %s s",
                          number_format(options->linger).text) &&
           (options->budget == TEXSIM_NO_BUDGET ||
            summary_assume(s, error, "budget",
                           "to stay within %s, unneeded forms go first, then the least urgent; "
                           "required forms are never refused",
                           number_format_bytes((double)options->budget).text)) &&
           (options->clock != TEXSIM_CLOCK_MODEL || assume_device(s, r, error)) &&
           (!has_pin(r->scene) ||
            summary_assume(s, error, "pins", "the slots of a pinned asset ignore the level")) &&
           (s->sharpness_unmeasured ||
            summary_assume(
                s, error, "sharpness",
                "texels are compared with the pixels of a screen of %u lines by distance alone, "
                "whatever the view's direction, what hides what, and a surface's angle",
                options->screen_height));
}

static bool note_excess(texsim_summary *s, texsim_error *error)
{
    if (s->peak_over_budget_bytes == 0)
        return true;
    char note[128];
    snprintf(note, sizeof note, "Forms that must be resident exceed the budget by up to %s.",
             number_format_bytes((double)s->peak_over_budget_bytes).text);
    return texsim_summary_add_note(s, note, error);
}

/* A model misspelt in one row of its table is a new model, and the real one loses that slot. */
static bool note_unplaced_models(texsim_summary *s, const texsim_scene *scene, texsim_error *error)
{
    bool *is_placed = array_new(scene->model_count, sizeof *is_placed, error);
    if (!is_placed)
        return false;
    uint32_t unplaced = scene->model_count;
    for (uint32_t i = 0; unplaced > 0 && i < scene->instance_count; i++) {
        unplaced -= !is_placed[scene->instances[i].model];
        is_placed[scene->instances[i].model] = true;
    }
    uint32_t first = 0;
    while (unplaced > 0 && is_placed[first])
        first++;
    free(is_placed);
    if (unplaced == 0)
        return true;
    char *note =
        text_printf(error, "Models that no instance uses cost nothing: %s, the first being \"%s\".",
                    number_format_count(unplaced).text, scene->models[first].name);
    bool ok = note && texsim_summary_add_note(s, note, error);
    free(note);
    return ok;
}

/* A mod that the camera never came near would pass any limit. */
static bool note_unmet_mods(texsim_summary *s, const rules *r, texsim_error *error)
{
    const texsim_scene *scene = r->scene;
    name_map settled = {0}; /* the mods that were met, or have their note */
    bool ok = true;
    for (uint32_t i = 0; ok && i < scene->asset_count; i++)
        if (texsim_scene_asset_mod(scene, i) && s->assets[i].met)
            ok = name_map_add(&settled, texsim_scene_asset_mod(scene, i), i, NULL, error);
    for (uint32_t i = 0; ok && i < scene->asset_count; i++) {
        const char *mod = texsim_scene_asset_mod(scene, i);
        if (!mod || name_map_find(&settled, mod) != TEXSIM_NONE)
            continue;
        char *note = text_printf(error,
                                 "The camera never came near any texture of the mod \"%s\", so "
                                 "this result says nothing about it.",
                                 mod);
        ok = note && texsim_summary_add_note(s, note, error) &&
             name_map_add(&settled, mod, i, NULL, error);
        if (ok)
            monitor_warn(
                r->monitor,
                "the path used no file of the mod \"%s\"; use a path that goes near its textures",
                mod);
        free(note);
    }
    name_map_free(&settled);
    return ok;
}

static bool copy_scene_notes(texsim_summary *s, const texsim_scene *scene, texsim_error *error)
{
    for (size_t i = 0; i < scene->note_count; i++)
        if (!texsim_summary_add_note(s, scene->notes[i], error))
            return false;
    return true;
}

bool summary_add_caveats(texsim_summary *s, const rules *r, texsim_error *error)
{
    return add_assumptions(s, r, error) && note_unmet_mods(s, r, error) && note_excess(s, error) &&
           copy_scene_notes(s, r->scene, error) && note_unplaced_models(s, r->scene, error);
}
